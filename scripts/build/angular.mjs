import { join } from 'node:path';
import { createCompilerHost, formatDiagnostics, performCompilation } from '@angular/compiler-cli';
import { root } from './entries.mjs';

/** The modules that have Angular's decorators. */
const ANGULAR_SOURCES = ['src/angular/directives.ts', 'src/angular/tag-directive.ts'];

/**
 * Compiles the directives as `ngc` compiles a library, in partial mode: the application's own Angular finishes the job.
 * It returns the path and the text of each module and declaration file.
 */
export function compileAngular(compilerOptions) {
  // The directives import only types from the rest of the package, so the compiler is spared reading it.
  const options = { ...compilerOptions, compilationMode: 'partial', noResolve: true, noCheck: true, basePath: root };
  const files = [];
  const host = createCompilerHost({ options });
  host.writeFile = (path, text) => files.push([join(path), text]);
  const { diagnostics } = performCompilation({
    rootNames: ANGULAR_SOURCES.map((path) => join(root, path)),
    options,
    host,
    gatherDiagnostics: (program) => program.getNgStructuralDiagnostics(),
  });
  if (diagnostics.length) throw new Error(formatDiagnostics(diagnostics));
  return files;
}
