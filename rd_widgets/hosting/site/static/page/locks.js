// Work that only one of the browser's tabs may do at a time.

const DATABASE = "rd-widgets locks";
const STORE = "turns";

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * Plain http has no Web Locks. Transactions that write also take turns, and end with their tab.
 * @template T
 * @param {() => Promise<T>} work
 */
async function inTransaction(work) {
  const database = await openDatabase().catch(() => null);
  if (!database) return work(); // with no storage, tabs share nothing
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  let isDone = false;
  try {
    await new Promise((resolve) => {
      const keepOpen = () => {
        if (!isDone) store.count().onsuccess = keepOpen;
      };
      store.transaction.onabort = resolve;
      store.count().onsuccess = () => resolve(keepOpen());
    });
    return await work();
  } finally {
    isDone = true;
    database.close();
  }
}

/**
 * For short work only, and never one inside another: over plain http all names are one lock.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withLock(name, work) {
  return navigator.locks ? navigator.locks.request(name, work) : inTransaction(work);
}
