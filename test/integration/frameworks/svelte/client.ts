import { hydrate, mount } from 'svelte';
import App from '../App.svelte';
import Harness from './Harness.svelte';
import OwnState from './OwnState.svelte';
import WholeApp from './WholeApp.svelte';

const target = document.getElementById('app')!;
const page = { '#harness': Harness, '#own-state': OwnState, '#app': WholeApp }[location.hash];
if (page) mount(page, { target });
else hydrate(App, { target });
