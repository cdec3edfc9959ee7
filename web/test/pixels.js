import { PNG } from "pngjs";

/** Renderers smooth edges differently, so colours are compared as means over blocks smaller than any mark. */
const BLOCK = 4;
export const INVISIBLE = 40;

/** The greatest difference, out of 255, between two screenshots in any block and channel. */
export function difference(...screenshots) {
  const [a, b] = screenshots.map((shot) => PNG.sync.read(shot));
  const columns = Math.ceil(a.width / BLOCK);
  const sums = new Int32Array(4 * columns * Math.ceil(a.height / BLOCK));
  for (let i = 0; i < a.data.length; i++) {
    const [x, y] = [(i >> 2) % a.width, (i >> 2) / a.width];
    sums[4 * (Math.floor(y / BLOCK) * columns + Math.floor(x / BLOCK)) + (i % 4)] += a.data[i] - b.data[i];
  }
  return sums.reduce((worst, sum) => Math.max(worst, Math.abs(sum)), 0) / BLOCK ** 2;
}
