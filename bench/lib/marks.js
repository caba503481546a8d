/** The numbers of the marks, such as "id12x", by which a race tells how much of a text is on screen. */
export const marksIn = (text) => Array.from(text.matchAll(/id(\d+)x/g), (match) => Number(match[1]));
