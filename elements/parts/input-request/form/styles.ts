import { css } from 'lit';
import {
  accent,
  background,
  border,
  danger,
  link,
  muted,
  radius,
  surface,
  text,
} from '../../../shared/theme/tokens.js';

export const styles = css`
  form {
    margin-block: 4px;
    padding: 16px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 1.33);
    background: ${background};
    box-shadow: 0 1px 3px rgb(0 0 0 / 5%);
  }
  .fields {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
  }
  .heading {
    display: flex;
    gap: 10px;
  }
  .heading .icon {
    width: 1.25em;
    height: 1.45em;
  }
  .prompt {
    overflow: clip;
    font-weight: 500;
    white-space: pre-wrap;
  }
  small {
    color: ${muted};
    font-size: 0.8125em;
    font-weight: 400;
  }

  .field {
    position: relative;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .label {
    display: block;
    margin-bottom: 6px;
    padding: 0;
    font-size: 0.875em;
    font-weight: 500;
  }
  .label small {
    margin-inline-start: 4px;
    font-size: 0.93em;
  }
  .field > small {
    display: block;
    margin-block: -4px 6px;
  }
  .control,
  .text-box::after {
    padding: 7px 12px;
    border: 1px solid color-mix(in srgb, ${text} 46%, ${background});
    border-radius: calc(${radius} * 0.83);
  }
  input {
    margin: 0;
    background: none;
    color: inherit;
    font: inherit;
  }
  input::placeholder {
    color: ${muted};
    opacity: 1;
  }
  .short {
    width: min(100%, 13em);
    min-height: 40px;
  }
  .date {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 12px;
  }
  .picker {
    position: relative;
    display: flex;
    align-items: center;
    max-width: 100%;
  }
  .picker .short {
    width: 13em;
    min-width: 0;
    padding-inline-end: 40px;
  }
  .picker .icon {
    position: absolute;
    inset-inline-end: 11px;
    color: ${muted};
  }
  .picker [type='date'] {
    position: absolute;
    inset-inline-end: 0;
    width: 40px;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
  .control:is(:focus-visible, :focus-within),
  .other > input:focus-visible {
    outline: 2px solid ${link};
    outline-offset: -1px;
  }
  .control[aria-invalid] {
    border-color: ${danger};
  }
  .problem {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-top: 6px;
    color: ${danger};
    font-size: 0.8125em;
  }

  .options {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .pair {
    grid-template-columns: repeat(auto-fill, minmax(6em, 1fr));
    max-width: 13em;
  }
  .option,
  .other label {
    display: flex;
    gap: 10px;
    cursor: pointer;
  }
  .option {
    padding: 8px 12px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 0.83);
    font-size: 0.9375em;
  }
  .option:hover,
  .option:has(:checked) {
    background: ${surface};
  }
  .option:has(:checked) {
    border-color: ${accent};
  }
  .option small {
    display: block;
    font-size: 0.87em;
  }
  [type='radio'],
  [type='checkbox'] {
    flex: none;
    width: 16px;
    height: 16px;
    margin-top: calc((1.45em - 16px) / 2);
    accent-color: ${accent};
  }
  .other {
    align-items: center;
    padding-block: 0;
    padding-inline-end: 4px;
  }
  .other label {
    flex: none;
    padding-block: 8px;
  }
  .other > input {
    flex: 1;
    width: 0;
    min-height: 30px;
    padding: 0 8px;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 0.5);
    background: ${background};
  }
  legend.label {
    float: inline-start;
    width: 100%;
    padding-inline-end: 7em;
  }
  legend ~ * {
    clear: both;
  }
  .button.quiet.clear {
    position: absolute;
    top: -2px;
    inset-inline-end: 0;
    min-height: 24px;
    font-size: 0.8125em;
  }
  .unseen ~ .button.quiet.clear {
    position: static;
    margin-top: 4px;
  }

  .buttons {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 36px;
    gap: 8px;
  }

  .receipt {
    width: fit-content;
    max-width: 100%;
    padding-block: 3px;
    border-radius: 6px;
    font-size: 0.9375em;
  }
  .receipt .heading {
    gap: 8px;
  }
  .receipt .icon {
    width: 1.125em;
    color: ${muted};
  }
  .words {
    display: flex;
    flex-wrap: wrap;
    column-gap: 8px;
  }
  .outcome,
  dt {
    color: ${muted};
  }
  dl {
    position: relative;
    display: grid;
    grid-template-columns: fit-content(min(16em, 32vw)) minmax(0, 1fr);
    gap: 2px 16px;
    margin: 4px 0 0;
    margin-inline-start: 8px;
    padding-inline-start: 16px;
    border-inline-start: 1px solid ${border};
  }
  .unseen + dd {
    grid-column: 1 / -1;
  }
  dd {
    margin: 0;
    white-space: pre-wrap;
  }
`;
