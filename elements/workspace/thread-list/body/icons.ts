export const COMPOSE =
  'M11 4H7a3 3 0 0 0-3 3v10a3 3 0 0 0 3 3h10a3 3 0 0 0 3-3v-4M9.5 14.5l.8-3.3 7.2-7.2a1.77 1.77 0 0 1 2.5 2.5l-7.2 7.2z';
export const SEARCH = 'M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14zM16 16l4.5 4.5';
export const TRASH = 'M4 7h16M9 7V4h6v3M6 7l.9 11.2A2 2 0 0 0 8.9 20h6.2a2 2 0 0 0 2-1.8L18 7M10 11v5M14 11v5';
export const DOT = 'M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8z';
export const EXPORT = 'M12 4v11M7.5 10.5L12 15l4.5-4.5M5 20h14';
export const MORE = 'M5 12h.01M12 12h.01M19 12h.01';
export const PIN = 'M8 3h8M9.5 3v6L6 15h12l-3.5-6V3M12 15v6';
