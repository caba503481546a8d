const form = document.querySelector('form')!;
const switches = [...form.querySelectorAll('select')];

const chosen = () => Object.fromEntries(switches.map(({ name, value }) => [name, value]));

/** The brand tokens that the switches set. An empty one is left to the theme. */
export function brandTokens(): [name: string, value: string][] {
  const { accent = '', radius = '' } = chosen();
  return [
    ['--ghost-accent', accent],
    ['--ghost-bubble', accent],
    ['--ghost-on-bubble', accent && 'light-dark(#fff, #17171a)'],
    ['--ghost-radius', radius],
  ];
}

/** Styles the frame around each stage. A frame that shows one theme keeps it. */
export function applyAppearance(): void {
  const { scheme = '', theme, lang, dir } = chosen();
  document.documentElement.style.colorScheme = scheme;
  for (const frame of document.querySelectorAll<HTMLElement>('.frame')) {
    frame.className = `frame ${frame.dataset.theme ?? theme}`;
    frame.lang = lang || 'en';
    frame.dir = dir || (lang === 'ar' ? 'rtl' : 'ltr');
    for (const [name, value] of brandTokens()) frame.style.setProperty(name, value);
  }
}

/** The switches are kept in the address, so that a view can be reloaded or shared. */
export function watchAppearance(onChange: () => void): void {
  const given = new URLSearchParams(location.search);
  for (const control of switches) {
    control.selectedIndex = Math.max(
      0,
      [...control.options].findIndex(({ value }) => value === given.get(control.name)),
    );
  }
  form.addEventListener('change', () => {
    const address = new URL(location.href);
    address.search = String(new URLSearchParams(Object.entries(chosen()).filter(([, value]) => value)));
    history.replaceState(null, '', address);
    onChange();
  });
}
