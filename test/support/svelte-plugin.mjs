/** A Vite plugin that compiles components and runes modules for the browser, with the given `svelte/compiler`. */
export function sveltePlugin({ compile, compileModule }) {
  return {
    name: 'svelte',
    transform(code, filename) {
      if (filename.endsWith('.svelte')) return compile(code, { filename }).js;
      return /\.svelte\.[jt]s$/.test(filename) ? compileModule(code, { filename }).js : null;
    },
  };
}
