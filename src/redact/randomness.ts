const WORD = /[A-Z]?[a-z]{3,}/g;

/** Mixes digits and both cases, and is not mostly made of words as `parseBase64Header` is. */
export function looksRandom(text: string): boolean {
  if (!/\d/.test(text) || !/[a-z]/.test(text) || !/[A-Z]/.test(text)) return false;
  return text.replace(WORD, "").length > text.length * 0.45;
}

/** Unlikely to be a word, a name or a number, so that any other occurrence of it is the same secret. */
export function isDistinctive(text: string): boolean {
  if (text.length < 6 || text.includes("://")) return false;
  if (/^[a-z]{18,}$/.test(text)) return true;
  if (/^[A-Za-z\s_./-]*$/.test(text))
    return text.length >= 16 && text.replace(WORD, "").replace(/[^a-z]/g, "").length > 5;
  return /[^\d\s.,:-]/.test(text) || text.length >= 12;
}
