import { css } from 'lit';

export const mathStyles = css`
  .display {
    display: block;
    padding: 0.25em 0;
    overflow: auto hidden;
  }
  /* A formula that is wider than its frame starts at the frame's edge, where scrolling can reach it. */
  .display > math {
    min-width: max-content;
    padding: 0.1em 2px;
  }
  .wide {
    display: inline-flex;
    max-width: 100%;
    padding-block: 0.15em;
    overflow: auto hidden;
  }
  .wide > math {
    min-width: min-content;
  }
  /* Only a font with a math table can stretch a bracket. The generic family finds one on few devices, so they are named. */
  math {
    font-family:
      'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'Libertinus Math', 'TeX Gyre Termes Math', 'STIX Math',
      'XITS Math', 'Noto Sans Math', 'DejaVu Math TeX Gyre', math;
    font-size: 1.1em;
    white-space: normal;
  }
  .formula > .sentence {
    display: inline-flex;
    flex-wrap: wrap;
    gap: 0.3em 0;
    min-width: 0;
    padding: 0.3em;
    border: 1px solid;
    align-items: baseline;
  }
  .display:has(> .sentence) {
    text-align: center;
  }
  mtd {
    padding-block: 0.5ex;
  }
  .tml-left {
    text-align: left;
    text-align: -webkit-left;
  }
  .tml-right {
    text-align: right;
    text-align: -webkit-right;
  }
  [class*='-vec'] {
    scale: 0.75;
  }
  @supports not (-moz-appearance: none) {
    math:not([display='block']) {
      display: inline-flex;
      flex-wrap: wrap;
      align-items: baseline;
    }
    .tml-overline {
      padding-top: 0.1em;
      border-top: 0.065em solid;
    }
    .tml-underline {
      padding-bottom: 0.1em;
      border-bottom: 0.065em solid;
    }
    .tml-fbox {
      padding: 3pt;
      border: 1px solid;
    }
    menclose[notation*='strike'] {
      background: linear-gradient(to top left, #0000 47%, currentColor 0 53%, #0000 0);
    }
  }
`;
