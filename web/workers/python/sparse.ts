/** Bytes without their empty pages. Half of Python's memory is zeros, which take time to read. */

const PAGE = 1 << 14;

/** The length and the count of pages that follow, their offsets, and then those pages. */
export function withoutEmptyPages(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const offsets: number[] = [];
  for (let offset = 0; offset < bytes.length; offset += PAGE) {
    const end = Math.min(offset + PAGE, bytes.length);
    let at = offset;
    while (at < end && bytes[at] === 0) at++;
    if (at < end) offsets.push(offset);
  }
  const header = Uint32Array.from([bytes.length, offsets.length, ...offsets]);
  const packed = new Uint8Array(header.byteLength + offsets.length * PAGE);
  packed.set(new Uint8Array(header.buffer));
  offsets.forEach((offset, index) => {
    packed.set(bytes.subarray(offset, offset + PAGE), header.byteLength + index * PAGE);
  });
  return packed;
}

export function withEmptyPages(packed: ArrayBuffer): Uint8Array {
  const [length, count] = new Uint32Array(packed, 0, 2);
  const offsets = new Uint32Array(packed, 8, count);
  const pages = new Uint8Array(packed, 8 + offsets.byteLength);
  const bytes = new Uint8Array(length);
  offsets.forEach((offset, index) => {
    const start = index * PAGE;
    bytes.set(pages.subarray(start, start + Math.min(PAGE, length - offset)), offset);
  });
  return bytes;
}
