import '@ghost-ui/core';
import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { cloneTemplate, weatherCard } from './weather-card.js';

const [unitButton, toggle] = document.querySelectorAll('header > button');
const tabs = [...document.querySelectorAll('nav button')];
const stores = new Map(tabs.map((tab) => [tab, createAiSdkRuntime({ url: '/api/chat', threadId: tab.textContent })]));
let store = stores.get(tabs[0]);
let chat;

function update() {
  for (const tab of tabs) tab.ariaPressed = stores.get(tab) === store;
  toggle.textContent = chat ? 'Hide chat' : 'Show chat';
  if (!chat) return;
  chat.store = store;
  chat.renderers = { 'tool:weather': ({ part }) => (part.state === 'output' ? weatherCard : undefined) };
}

function toggleChat() {
  chat?.remove();
  chat = chat ? undefined : document.querySelector('main').appendChild(cloneTemplate('chat'));
  update();
}

for (const tab of tabs) {
  tab.onclick = () => {
    store = stores.get(tab);
    update();
  };
}
unitButton.onclick = () => {
  unitButton.textContent = unitButton.textContent === '°C' ? '°F' : '°C';
  update();
};
toggle.onclick = toggleChat;
toggleChat();
