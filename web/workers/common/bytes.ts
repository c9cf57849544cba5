export function isSameBytes(bytes: Uint8Array, other: Uint8Array | undefined): boolean {
  return other?.length === bytes.length && other.every((byte, at) => byte === bytes[at]);
}

/** FNV-1a in 32 bits, which any change of one byte changes. It guards no secret. */
export function hashOf(pieces: Uint8Array[]): number {
  let hash = 0x811c9dc5;
  for (const piece of pieces) for (const byte of piece) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}
