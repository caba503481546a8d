/** A model or a server may repeat an ID. This gives the first free one of `id`, `id-2`, `id-3` and so on. */
export function freeId(id: string, isTaken: (id: string) => boolean): string {
  let free = id;
  for (let repeat = 2; isTaken(free); repeat++) free = `${id}-${repeat}`;
  return free;
}
