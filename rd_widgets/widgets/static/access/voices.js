// Speech. A voice that is not the device's own would send the pupil's text to its maker.

/**
 * @template {{lang: string, localService: boolean}} Voice
 * @param {string} code of a language
 * @param {Voice[]} voices
 * @param {readonly string[]} tags that the browser prefers, which choose between accents
 */
export function voiceFor(code, voices, tags) {
  const plain = (/** @type {string} */ tag) => tag.toLowerCase().replace("_", "-");
  const fitting = voices.filter(({ lang, localService }) => localService && plain(lang).split("-")[0] === code.split("-")[0]);
  return fitting.find(({ lang }) => tags.map(plain).includes(plain(lang))) ?? fitting.at(0);
}

/** @param {string} code */
export const localVoice = (code) => voiceFor(code, globalThis.speechSynthesis?.getVoices() ?? [], navigator.languages);

export const hush = () => globalThis.speechSynthesis?.cancel();

/** In the place of whatever is being said. @param {{text: string, code: string}[]} parts */
export function speak(parts) {
  hush();
  for (const { text, code } of parts) {
    const voice = localVoice(code);
    if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  }
}
