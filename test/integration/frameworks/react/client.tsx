import { StrictMode } from 'react';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { App } from '../App';
import { LongThread } from './LongThread';
import { OwnState } from './OwnState';
import { WholeApp } from './WholeApp';

const target = document.getElementById('app')!;
const Page = { '#harness': LongThread, '#own-state': OwnState, '#app': WholeApp }[location.hash];
if (Page)
  createRoot(target).render(
    <StrictMode>
      <Page />
    </StrictMode>,
  );
else
  hydrateRoot(
    target,
    <StrictMode>
      <App />
    </StrictMode>,
  );
