export const DOWNLOAD = 'M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14';
export const PLAY = 'M8 5.5v13l10.5-6.5z';
export const ZOOM = 'M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20M10.5 8v5M8 10.5h5';
