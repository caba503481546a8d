// A module of its own, so that the chunk holds only this decoder.
export { decodeHTMLStrict } from 'entities/decode';
