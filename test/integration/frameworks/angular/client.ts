import '@angular/compiler';
import { bootstrapApplication, provideClientHydration } from '@angular/platform-browser';
import { App } from '../app';
import { Inputs } from './inputs';
import { LongThread } from './long-thread';
import { OwnState } from './own-state';
import { SignalChatPage } from './signal-chat';
import { WholeApp } from './whole-app';

const page = {
  '#harness': LongThread,
  '#inputs': Inputs,
  '#own-state': OwnState,
  '#app': WholeApp,
  '#signal-chat': SignalChatPage,
}[location.hash];
if (page) document.body.append(document.createElement('app-root'));
void bootstrapApplication(page ?? App, { providers: page ? [] : [provideClientHydration()] });
