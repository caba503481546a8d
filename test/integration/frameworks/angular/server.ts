import '@angular/compiler';
import { bootstrapApplication, provideClientHydration } from '@angular/platform-browser';
import { provideServerRendering, renderApplication } from '@angular/platform-server';
import { App } from '../app';
import { intoPage } from './harness';

export function renderPage(page: string) {
  const providers = [provideServerRendering(), provideClientHydration()];
  const document = intoPage(page, '<app-root></app-root>');
  return renderApplication((context) => bootstrapApplication(App, { providers }, context), { document });
}
