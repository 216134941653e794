// The word that somebody probably meant to type.

/**
 * How many letters must be added, dropped, changed or swapped.
 * @param {string} a
 * @param {string} b
 */
function distance(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [above, row] = [rows[i - 1], [i]];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const change = above[j - 1] + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, change, isSwap ? rows[i - 2][j - 2] + 1 : change);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/** @param {string} word */
const digitsOf = (word) => word.replace(/\D/g, "");

/**
 * Never one with other digits: week 4 is no slip for week 5.
 * @param {string} typed
 * @param {string[]} words
 * @param {number} most slips
 */
export function nearest(typed, words, most = 2) {
  const alike = words.filter((word) => Math.abs(word.length - typed.length) <= most && digitsOf(word) === digitsOf(typed));
  const slips = alike.map((word) => distance(typed.toLowerCase(), word.toLowerCase()));
  const fewest = Math.min(most, ...slips);
  return alike.find((_, index) => slips[index] === fewest);
}
