import { hydrate, mount } from 'svelte';
import App from '../App.svelte';
import Harness from './Harness.svelte';
import OwnState from './OwnState.svelte';

const target = document.getElementById('app')!;
const page = { '#harness': Harness, '#own-state': OwnState }[location.hash];
if (page) mount(page, { target });
else hydrate(App, { target });
