import { expect } from '@open-wc/testing';
import { all, outline, set, show, snapshot, stream } from './support.js';

const raw = String.raw;
const ul = (...items) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
const ol = (...items) => ul(...items).replace(/^<ul>|<\/ul>$/g, (tag) => tag.replace('ul', 'ol'));
const p = (text) => `<p>${text}</p>`;
const pre = (text) => `<pre><code>${text}</code></pre>`;
const row = (tag, cells) =>
  `<tr>${cells.map((cell) => (cell ? `<${tag}>${cell}</${tag}>` : '<td></td>')).join('')}</tr>`;
const table = (header, ...rows) =>
  `<table>${row('th', header)}${rows.map((cells) => row('td', cells)).join('')}</table>`;
const asTyped = (...texts) => texts.map((text) => [text, p(text.replaceAll('\n', '<br>'))]);

/** Each text gives its outline: whole, with CRLF, and streamed a character at a time. */
function draws(title, cases) {
  describe(title, () => {
    for (const [text, html] of cases) {
      it(JSON.stringify(text), async () => {
        const whole = await show(text);
        expect(outline(whole)).to.equal(html);
        const streamed = await show('');
        stream(streamed, text.replaceAll('\n', '\r\n'));
        await set(streamed, { streaming: false });
        expect(snapshot(streamed)).to.equal(snapshot(whole));
      });
    }
  });
}

const HEAD = '| a | b |\n|---|---|\n';
const ab = (...rows) => table(['a', 'b'], ...rows);

draws('a table', [
  [`${HEAD}| $P(X|Y)$ | c |`, ab(['<math>', 'c'])],
  [`${HEAD}| $|x|$ | $ a | b \\in c $ |`, ab(['<math>', '<math>'])],
  [`${HEAD}| \\(a|b\\) | $$|c|$$ |`, ab(['<math>', '<math>'])],
  [`${HEAD}| \`x || y\` | \`\`a|\`b\`\` |`, ab(['<code>x || y</code>', '<code>a|`b</code>'])],
  [`${HEAD}| [Page | Site](/a) | c |`, ab(['<a>Page | Site</a>', 'c'])],
  ['| `a|b` | c |\n|-|-|', table(['<code>a|b</code>', 'c'])],
  [`${HEAD}| c | d | e |\n| f |`, table(['a', 'b', ''], ['c', 'd', 'e'], ['f', '', ''])],
  ['| a | b |\n|---|\n| c | d |', ab(['c', 'd'])],
  ['| a | b |\n|---|---|---|\n| c | d |', ab(['c', 'd'])],
  ['Text\n| a | b |\n|—|—|\n| c | d |', p('Text') + ab(['c', 'd'])],
  ['    | a | b |\n    |---+---|\n    | c | d |', ab(['c', 'd'])],
  [`${HEAD}| c | d |\nA note.`, ab(['c', 'd']) + p('A note.')],
  [`1. Step\n${HEAD}| c | d |\n2. Next`, ol(`Step${ab(['c', 'd'])}`, 'Next')],
]);

draws('what only looks like a span or a table', [
  [`${HEAD}| $5 | $6 |\n|$7|8$|\n| $ | $$ |`, ab(['$5', '$6'], ['$7', '8$'], ['$', '$$'])],
  [`${HEAD}| \` | \` |`, ab(['`', '`'])],
  [`${HEAD}| x \\| y | \`c\\|d\` |`, ab(['x | y', '<code>c|d</code>'])],
  [`${HEAD}|| c |\n| d ||`, ab(['', 'c'], ['d', ''])],
  ['a | b\n-|-\nc | d', ab(['c', 'd'])],
  ['a | b\n---', '<h2>a | b</h2>'],
  ...asTyped('| a |\n| +--+ |', 'a | b\nc | d'),
]);

const inline = (...texts) => texts.map((text) => [`a ${text} b`, p('a <math> b')]);

draws('math', [
  ...inline(
    '$ x $',
    '$ x^2 = 4 $',
    raw`$\alpha $`,
    '$ 2x + 1 $',
    '$x = 5 $',
    '$x^*$',
    '$Na^+$',
    '$-$',
    raw`$a\,$`,
    '$`x`$',
  ),
  ...inline(
    raw`\[ 2ab \]`,
    raw`\[f(x)\]`,
    raw`\[x^2\]`,
    raw`\boxed{\frac{1}{2}}`,
    raw`\begin{pmatrix}1\\2\end{pmatrix}`,
  ),
  ...inline(
    raw`$5 \text{ kg}$`,
    raw`$2 \pi r$`,
    raw`\(\text{a_b}\)`,
    raw`\(x = $5\)`,
    raw`$x \tag{1}$`,
    '$[0, 1)$',
    '$$ x $$',
  ),
  ...inline('$$ ax + by $$', '$$ sin x $$', '$2 xy$', '$x_1,$', '$x, y,$', '$ AB $', '$ area = w h $', raw`\[n!\]`),
  ['\\[a-b\\]\n$$ mgh $$', p('<math><math>')],
  ['the$n$th', p('the<math>th')],
  ['the $n$th and $(n+1)$st', p('the <math>th and <math>st')],
  [raw`H$_2$O, 5$\times$3, $\mu$m`, p('H<math>O, 5<math>3, <math>m')],
  ['设$x$为', p('设<math>为')],
  ['$5 for $x$', p('$5 for <math>')],
  ['$$\na\n\n+ b\n\n$$\nThen', p('<math>Then')],
  ['\\[\n\nq^*\n\n\\] so', p('<math> so')],
  ['So $$\na\n=\n- b\n$$', p('So <math>')],
  ['$$a = b\n+ c$$', p('<math>')],
  ['\\begin{equation}\na\n\n- b\n\\end{equation}', p('<math>')],
  ['\\begin{eqnarray*}\na &=& b\n\\end{eqnarray*}', p('<math>')],
  ['$\\begin{aligned}\na &= b\n\\end{aligned}$', p('<math>')],
  ['1. So\n$$\na\n- b\n$$\n2. Next', ol('So<br><math>', 'Next')],
  ['> $$\n> a\n>\n> b\n> $$', `<blockquote>${p('<math>')}</blockquote>`],
  ['Text\n\n    $$\n    x\n    $$', p('Text') + p('<math>')],
  ['```math\nx^2\n```', p('<math>')],
]);

draws('what only looks like math', [
  ...asTyped(
    '$ 5 or $ 6',
    '5 $ or 6 $',
    '10 $ - 20 $',
    '$ 5 + $ 6',
    '$5 and 6 $',
    '$5+$6',
    '$5k-$10k',
    'from $5 to $10.',
  ),
  ...asTyped(
    '$ ls $ cd',
    '$a$b',
    '$first$last',
    '$A$1:$B$2',
    'df$a + df$b',
    '$x = $y',
    '${a}${b}',
    '$i<$n',
    '$(a) $(b)',
  ),
  ...asTyped(
    'Cheap ($$) or dear ($$$)',
    'Lunch $$ and dinner $$',
    raw`\begin{document} a \end{document}`,
    raw`\boxed{a`,
  ),
  ['- Price: $$\n- Food: Thai\n- Price: $$', ul('Price: $$', 'Food: Thai', 'Price: $$')],
  ...asTyped('$ export A=b $ echo', 'df$a$b', 'от $ 5 до $ 6', '$$ for lunch, $$ at night'),
  ['- $\n- $$\n- $$$', ul('$', '$$', '$$$')],
  ['$$\nx\n\nSome **more** words.', p('$$\nx') + p('Some <strong>more</strong> words.')],
  ['\\[\na \\\\ b_1 + c_1', p('\\[\na \\\\ b_1 + c_1')],
  [raw`a\[i\] \[x\] \[ \] \[1, 2\] \[see note\] \[my\_name\]`, p('a[i] [x] [ ] [1, 2] [see note] [my_name]')],
  ['`$$`\n- a\n\n`$$`', p('<code>$$</code>') + ul('a') + p('<code>$$</code>')],
  ['```latex\nx^2\n```', pre('x^2')],
  ['```math\n\\nosuch\n```', pre('\\nosuch')],
]);

draws('math as models spell it', [
  ...inline('$ P(A | B) $', '$ |x| $', '$ |x| < 1 $', raw`$ \{ x | x > 0 \} $`, '$ ABC $', '$ gcd(a, b) $'),
  ...inline(raw`\\(x^2\\)`, raw`\\( \\frac{a}{b} \\)`, raw`\\[ y = \pi \\]`),
  ...inline(raw`$$a &= b \\ c &= d$$`, raw`$\mathbbm{1} + \mathds{R}$`, raw`$\text{a^b}$`, '$$R&D = 5$$'),
  ...inline(raw`$$\begin{array}{r@{}l} a & b \\ \cline{1-2} \multicolumn{2}{c}{x} \end{array}$$`),
  ...inline(raw`$$\begin{tabular}{cc} a & b \end{tabular}$$`),
  [`${HEAD}| $ P(A | B) $ | $ |x| $ |`, ab(['<math>', '<math>'])],
  ['```math\n\\[a+b\\]\n```', p('<math>')],
]);

draws('what is close to those spellings', [
  ...asTyped("$_SERVER['a'].$_GET['b']", 'Price: $$ - Rating 4/5\nPrice: $$', '$ 5 (net) $ 6'),
  [raw`"\\(\\d+\\)" and \\(note\\)`, p(raw`"\(\d+\)" and \(note\)`)],
  [`${HEAD}| $ (a) | (b) $ |`, ab(['$ (a)', '(b) $'])],
]);

draws('signs and code in prose', [
  ...asTyped('>90% agree', '>= 5 is needed', '# of users: 5'),
  ['- >50%\n- >$5\n- # of users', ul('>50%', '>$5', '# of users')],
  ...asTyped('handlers[name](event) and m[i][j](x, y) and a[0]()', 'react@18.2.0 and vue@3.x'),
  ...asTyped('__all__, __slots__, __enter__, __FILE__ and __VA_ARGS__'),
  ...asTyped(raw`\d+\.\d+ and \(\d{3}\) and \w+\[\]`, raw`¯\_(ツ)_/¯`),
  ['Title\nA **sentence.**\n---\nNext', `${p('Title<br>A <strong>sentence.</strong>')}<hr>${p('Next')}`],
]);

draws('what is close to signs and code in prose', [
  ['>a\n>5 b\n\n> 5 c', `<blockquote>${p('a<br>5 b')}</blockquote><blockquote>${p('5 c')}</blockquote>`],
  ['>1. a', `<blockquote>${ol('a')}</blockquote>`],
  ['# Of Mice and Men', '<h1>Of Mice and Men</h1>'],
  ['see[1](/a), [b](c) and a@163.com', p('see<a>1</a>, <a>b</a> and <a>a@163.com</a>')],
  [raw`__Note__ 1\. a \delta\_b`, p(raw`<strong>Note</strong> 1. a \delta_b`)],
  ['Why?\n---\nDone.\n===', '<h2>Why?</h2><h1>Done.</h1>'],
]);

draws('a list', [
  ...['', ' ', '  ', '   ', '        ', '\t'].map((margin) => [
    `1. a\n${margin}- b\n${margin}- c\n2. d`,
    ol(`a${ul('b', 'c')}`, 'd'),
  ]),
  ...[' ', '      ', '\t\t'].map((margin) => [`- a\n${margin}- b\n- c`, ul(`a${ul('b')}`, 'c')]),
  ['1. a\n  1. b\n  2. c\n2. d', ol(`a${ol('b', 'c')}`, 'd')],
  ['1. a\n  - b\n    - c', ol(`a${ul(`b${ul('c')}`)}`)],
  ['1. a\n\n- b\n\n1. c\n\n- d', ol(p('a') + ul('b'), p('c') + ul('d'))],
  ['- a:\n1. b\n2. c\n- d', ul(`a:${ol('b', 'c')}`, 'd')],
  ['1. a\n\n  b\n2. c', ol(p('a') + p('b'), p('c'))],
  ['- a\n\n        - b', ul(p('a') + ul('b'))],
  ['Text\n\n    1. a\n    2. b', p('Text') + ol('a', 'b')],
  ['-      Some words', ul('Some words')],
  ['Text\n    - a', p('Text') + ul('a')],
  ['Text\n\n    **Note:** a', p('Text') + p('<strong>Note:</strong> a')],
]);

draws('a fence', [
  ['Text\n\n    ```js\n    a\n      b\n    ```\nEnd', p('Text') + pre('a\n  b') + p('End')],
  ['1. a\n  ```\n  b\n  ```\n2. c', ol(`a${pre('b')}`, 'c')],
  ['1. a\n        ```\n        b\n        ```', ol(`a${pre('b')}`)],
  ['1. a\n   ```\nif b:\n    c\n\n- d\n```\n2. e', ol(`a${pre('if b:\n    c\n\n- d')}`, 'e')],
  ['- a\n  - b\n    ```\n    c:\n    \td\n\t\te\n    ```', ul(`a${ul(`b${pre('c:\n\td\n\t\te')}`)}`)],
  ['- a\n\t```\n\tb\n\t\tc\n\t```', ul(`a${pre('b\n\tc')}`)],
  ['> - ```\n>   \ta\n>   ```', `<blockquote>${ul(pre('\ta'))}</blockquote>`],
  ['```markdown\n# a\n```sh\nb\n```\nc\n```\nEnd', pre('# a\n```sh\nb\n```\nc') + p('End')],
]);

draws('what is no nested list and no fence', [
  ['1. a\n2. b\n\n- c', ol('a', 'b') + ul('c')],
  ['1. a\n\nText\n\n- b', ol('a') + p('Text') + ul('b')],
  ['- a\n1. b', ul('a') + ol('b')],
  [' 9. a\n10. b', ol('a', 'b')],
  ['1. a\n 2. b', ol('a', 'b')],
  ['1. a\n   ```\n   b\n2. c', ol(`a${pre('b')}`, 'c')],
  ['    let a = 1;\n    - b', pre('let a = 1;\n- b')],
  ['    - name: a\n      run: b', pre('- name: a\n  run: b')],
  ['    - old\n    + new', pre('- old\n+ new')],
  ['```sh\n```js\n```\nEnd', pre('```js') + p('End')],
]);

draws('plain text', [
  ...asTyped('42.', '7)', '1048576.', '2024. It was a good year.', '1.\nA verse'),
  ['- 42.', ul('42.')],
  ['1. a\n\n42.', ol('a') + p('42.')],
  ...asTyped('2*3*4', 'w*h*d', '(a+b)*(c+d)*(e)', 'x**2 + y**2', 'a**b + c**d', '0.5*x and 2*y', 'π*r*r'),
  ...asTyped('A*算法和D*算法', 'A*, B*, and (C*)', 'COUNT(*) or SUM(*)', 'src/*/lib/*.js', '"*" or "*"'),
  ...asTyped('__init__ and __main__', 'a.__call__ and __hash__()', 'f(x)_i + Σ_{k}'),
  ...asTyped('x²*y²*z', '3米*4米*5米', raw`\\?\C:\_a`),
  ['**A* search** and *2*3 is 6*', p('<strong>A* search</strong> and <em>2*3 is 6</em>')],
  ...asTyped(
    raw`C:\_a\.b\#c`,
    raw`C:\Program Files (x86)\_a`,
    raw`\\nas\share\_a`,
    raw`.\.venv\Scripts`,
    raw`..\..\_a`,
  ),
  ...asTyped(raw`%APPDATA%\.a`, raw`src\_a\b`, raw`D:\a\*.txt`, 'C:\\a\\\nb'),
  [raw`**C:\a\** b`, p(raw`<strong>C:\a\</strong> b`)],
  ['a\nb\n--------------------', `${p('a<br>b')}<hr>`],
  ...asTyped('[Alice]: Hello'),
]);

draws('code without a fence', [
  ...asTyped('def a():\n    if b:\n\tc\n  d', 'a {\n  b;\n}', 'run \\\nmore'),
  ...asTyped('/* a */\nb /* c */', '(* a *) b (* c *)', '"*.png;*.jpg"', 'Flask(__name__)', 'Date: __/__/____'),
  ...['}', 'END;', 'print(a)'].map((line) => [`${line}\n--------------------`, `${p(line)}<hr>`]),
  ...['import a;', '{', '{"a": 1}', '<html>', 'def a():', 'print(1)'].map((line) => [
    `\`\`\`${line}\nb\n\`\`\``,
    pre(`${line}\nb`),
  ]),
]);

draws('what is no code without a fence', [
  ['Some\n    words', p('Some<br>words')],
  ['- a:\n  b', ul('a:<br>b')],
  ['a\\\nb */usr/bin* and *.NET*', p('a<br>b <em>/usr/bin</em> and <em>.NET</em>')],
  ['Title (draft)\n--------------------', '<h2>Title (draft)</h2>'],
  ...['js {1,3}', '{r}', 'js title="a.js"', 'c++'].map((info) => [`\`\`\`${info}\nb\n\`\`\``, pre('b')]),
]);

draws('what is still syntax', [
  ['1.\n   a', ol('a')],
  [
    '*a* **b**c a**bold**c *d*s (*e*) **2**',
    p('<em>a</em> <strong>b</strong>c a<strong>bold</strong>c <em>d</em>s (<em>e</em>) <strong>2</strong>'),
  ],
  [
    '是*重点*。**a**1 __bold__ _a_ "*b*" *c.*',
    p('是<em>重点</em>。<strong>a</strong>1 <strong>bold</strong> <em>a</em> "<em>b</em>" <em>c.</em>'),
  ],
  [raw`a\_b\_c, 2\*3, C:\\a\\b, Note:\*`, p(raw`a_b_c, 2*3, C:\a\b, Note:*`)],
  ['Title\n--------------------', '<h2>Title</h2>'],
  ['[a][1]\n\n[1]: https://example.com\n\n[//]: # (note)', p('<a>a</a>')],
]);

draws('markup', [
  ['> [!tip]\n> a\n>\n> - b', `<alert>${p('Tip')}${p('a')}${ul('b')}</alert>`],
  ['> [!CAUTION] a', `<alert>${p('Caution')}${p('a')}</alert>`],
  ...['sub', 'sup', 'kbd', 'mark', 'u', 'b', 'i', 'strong', 'em'].map((tag) => [
    `a<${tag}>*b*</${tag.toUpperCase()}>`,
    p(`a<${tag}><em>b</em></${tag}>`),
  ]),
  [
    '<details><summary><b>a</b></summary>b</details> c',
    `<details><summary><b>a</b></summary>${p('b')}</details>${p('c')}`,
  ],
  ['<details open>\n    <summary>a</summary>\n    b\n</details>', `<details><summary>a</summary>${p('b')}</details>`],
  [
    '<details>\n<details>\na\n</details>\n\n```\n</details>\n```\n</details>',
    `<details><details>${p('a')}</details>${pre('</details>')}</details>`,
  ],
  [
    '- a\n  <details>\n  <summary>b</summary>\n\n  - c\n  </details>',
    ul(`a<details><summary>b</summary>${ul('c')}</details>`),
  ],
  [`${HEAD}| <details><summary>c</summary>d</details> | e |`, ab(['<details><summary>c</summary>d</details>', 'e'])],
]);

describe('what is no markup', () => {
  for (const text of [
    ...['<b>a', 'a</b>', '<b class="x">a</b>', '<span>a</span>', 'use <b> and </b>', '<summary>a</summary>', 'List<B>'],
    ...['<details> makes a disclosure', '<details ontoggle="a()">b</details>', '<details>\n<summary>a</summary>'],
  ]) {
    it(`shows ${JSON.stringify(text)} as typed`, async () => {
      const element = await show(text);
      expect(all(element, '*').map((node) => [node.localName, node.textContent])).to.eql([['p', text]]);
    });
  }

  it('leaves other markers in a quote', async () => {
    expect(outline(await show('> [!OTHER]\n\n> a [!NOTE]'))).to.equal(
      `<blockquote>${p('[!OTHER]')}</blockquote><blockquote>${p('a [!NOTE]')}</blockquote>`,
    );
  });

  it('gives no attribute to a pair', async () => {
    const element = await show('<details open>\n<summary>a</summary>\n<b>b</b>\n</details>');
    expect(all(element, 'details, summary, b').map((node) => node.attributes.length)).to.eql([0, 0, 0]);
  });
});

describe('numbers', () => {
  const shown = (element) => {
    let next = all(element, 'ol')[0].start;
    return all(element, 'li').map((item) => (next = (item.value || next) + 1) - 1);
  };

  it('count on when they repeat, and otherwise show as written', async () => {
    expect(shown(await show('1. a\n1. b\n1. c'))).to.eql([1, 2, 3]);
    expect(shown(await show('3. a\n2. b\n1. c'))).to.eql([3, 2, 1]);
    expect(shown(await show('1. a\n5. b\n6. c'))).to.eql([1, 5, 6]);
  });

  it('keep a percent sign in a formula, and drop only a comment', async () => {
    const formulas = all(await show('$p = 50% + x$\n\n$$\na % a comment\n+ b\n$$'), 'math');
    expect(formulas.map((math) => math.textContent)).to.eql(['p=50%+x', 'a+b']);
  });

  it('keep what follows a percent sign in display math on lines of its own', async () => {
    const formulas = all(await show('$$\nx% + y\n$$\n\n$$\na % b\n% a comment\n= (c)% + d\n$$'), 'math');
    expect(formulas.map((math) => math.textContent)).to.eql(['x%+y', 'a%b=(c)%+d']);
  });

  it('keep the bars of a norm in a cell', async () => {
    expect(all(await show(raw`${HEAD}| $\|x\|$ | $a\|b$ |`), 'math').map((math) => math.textContent)).to.eql([
      '‖x‖',
      'a|b',
    ]);
  });
});

describe('links', () => {
  const links = async (text) =>
    all(await show(text), 'a').map((link) => `${link.textContent} ${decodeURI(link.pathname + link.search)}`);
  const SOURCES = '\n[1]: https://example.com/one\n[2]: https://example.com/two';
  const LISTED = ['https://example.com/one /one', 'https://example.com/two /two'];

  it('end where CJK text begins, but for a page of a wiki or a query', async () => {
    expect(await links('见https://a.example/b获取、https://a.example/cを見て https://a.example/d에서')).to.eql(
      ['b', 'c', 'd'].map((path) => `https://a.example/${path} /${path}`),
    );
    expect(await links('https://a.example/wiki/北京。https://a.example/?q=北京，好')).to.eql([
      'https://a.example/wiki/北京 /wiki/北京',
      'https://a.example/?q=北京 /?q=北京',
    ]);
  });

  it('lead from each numbered marker to its own source, and list the sources', async () => {
    expect(await links(`a [1][2] b [2, 1] c [3][1]\n\nSources:${SOURCES}`)).to.eql([
      '[1] /one',
      '[2] /two',
      '2 /two',
      '1 /one',
      '[1] /one',
      ...LISTED,
    ]);
  });

  it('keep numbered links apart, and leave other labels alone', async () => {
    expect(await links('[1](/a)[2](/b) page [3](/c)')).to.eql(['[1] /a', '[2] /b', '3 /c']);
    expect(await links(`[one][1] [2024][2]\n${SOURCES}`)).to.eql(['one /one', '2024 /two']);
    expect(outline(await show('a[1][2]'))).to.equal(p('a[1][2]'));
  });

  it('keep a mark whose note never came, and leave a regular expression as typed', async () => {
    expect(outline(await show('Yes.[^note] a[^2] x[^abc] [^0]'))).to.equal(
      p('Yes.<sup><a>1</a></sup> a<sup><a>2</a></sup> x[^abc] [^0]'),
    );
  });
});
