import { describe, expect, it } from 'vitest';
import { parseRoute } from '../../../elements/workspace/app/route.js';

const at = (address) => new URL(address, 'http://site.test');
const local = ({ pathname, search, hash }) => pathname + search + hash;

describe('a route', () => {
  it.for([
    ['?chat', '/app?lang=de#top', '/app?lang=de&chat=a%2Fb+%C3%BC#top', '/app?lang=de#top', '/other?chat=x'],
    ['#', '/app?lang=de', '/app?lang=de#a%2Fb%20%C3%BC', '/app?lang=de', '/other#x'],
    ['#/chat/', '/app', '/app#/chat/a%2Fb%20%C3%BC', '/app#/chat/', '/app#/settings'],
    ['/gespräch/', '/gespräch?x', '/gespr%C3%A4ch/a%2Fb%20%C3%BC?x', '/gespr%C3%A4ch/?x', '/settings'],
  ])('%s holds any ID, keeps the rest of the address, and knows its own', ([given, start, named, unnamed, other]) => {
    const route = parseRoute(given, at(start));
    expect([local(route.write(at(start), 'a/b ü')), local(route.write(at(named), undefined))]).toEqual([
      named,
      unnamed,
    ]);
    expect([start, named, unnamed].map((address) => route.read(at(address)))).toEqual([undefined, 'a/b ü', undefined]);
    expect([start, named, unnamed, other].map((address) => route.covers(at(address)))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });

  it('reads a link that was cut inside an escape as it is', () => {
    expect(parseRoute('#', at('/')).read(at('/#a%2'))).toBe('a%2');
  });

  it.for(['chat', '?', '?chat=', '//other.test/', '/chat?id='])('says what is wrong with %s', (given) => {
    expect(() => parseRoute(given, at('/'))).toThrow('is not like "?chat"');
  });
});
