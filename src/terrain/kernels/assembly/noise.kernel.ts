// The pattern of the noise brush, four vertices at a time.
import { rounded } from './common';
import { firstRow, firstXs, north, patchEnd, patchRowBytes, patchStart, stride } from './sheet';

const OCTAVES = 4;
const EAST_STEP = 0x27d4eb2d;
const SOUTH_STEP = 0x165667b1;
/** The pattern's value 1, as an integer. */
const UNIT: f32 = 65536;

// @inline
function slopeAt(corner: v128, dx: v128, dz: v128): v128 {
  const bits = i32x4.mul(v128.xor(corner, i32x4.shr_u(corner, 15)), i32x4.splat(0x2c1b3c6d));
  const east = f32x4.convert_i32x4_s(bits);
  const south = f32x4.convert_i32x4_s(i32x4.shl(bits, 11));
  return f32x4.add(f32x4.mul(east, dx), f32x4.mul(south, dz));
}

// @inline
function blend(from: v128, to: v128, share: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), share));
}

// @inline
function eased(t: v128): v128 {
  return f32x4.mul(f32x4.mul(t, t), f32x4.sub(f32x4.splat(3), f32x4.add(t, t)));
}

/** Gradient noise, roughly from −1 to 1. */
// @inline
function noiseAt(x: v128, z: v128, seed: i32): v128 {
  const cornerX = f32x4.floor(x);
  const cornerZ = f32x4.floor(z);
  const dx = f32x4.sub(x, cornerX);
  const dz = f32x4.sub(z, cornerZ);
  const backX = f32x4.sub(dx, f32x4.splat(1));
  const backZ = f32x4.sub(dz, f32x4.splat(1));
  const eastStep = i32x4.splat(EAST_STEP);
  const southStep = i32x4.splat(SOUTH_STEP);
  // The lattice coordinates are small whole numbers, which this sum leaves in the low bits.
  const rounder = f32x4.splat(12582912);
  const column = i32x4.add(i32x4.mul(f32x4.add(cornerX, rounder), eastStep), i32x4.splat(seed));
  const upper = i32x4.add(column, i32x4.mul(f32x4.add(cornerZ, rounder), southStep));
  const lower = i32x4.add(upper, southStep);
  const across = eased(dx);
  const top = blend(slopeAt(upper, dx, dz), slopeAt(i32x4.add(upper, eastStep), backX, dz), across);
  const bottom = blend(slopeAt(lower, dx, backZ), slopeAt(i32x4.add(lower, eastStep), backX, backZ), across);
  return f32x4.mul(blend(top, bottom, eased(dz)), f32x4.splat(7.5e-10));
}

/**
 * Adds the pattern to the patch of `field`, or with `isFirst` writes it. Vertex (x, z) takes the pattern at
 * (xx·x + xz·z + x0, zx·x + zz·z + z0), in features of `size` cells.
 */
export function addNoise(
  field: usize,
  isFirst: bool,
  xx: f32,
  xz: f32,
  x0: f32,
  zx: f32,
  zz: f32,
  z0: f32,
  size: f32,
  roughness: f32,
  ridged: bool,
  seed: i32,
): void {
  const perCell = f32x4.splat(1 / size);
  const long = f32x4.splat(1.6);
  const short = f32x4.splat(1.2);
  let z = <f32>(north + firstRow);
  for (let row = patchStart; row < patchEnd; row += stride, z += 1) {
    let x = firstXs();
    for (let at = row, end = row + patchRowBytes; at < end; at += 16, x = f32x4.add(x, f32x4.splat(4))) {
      let u = f32x4.mul(f32x4.add(f32x4.mul(x, f32x4.splat(xx)), f32x4.splat(xz * z + x0)), perCell);
      let v = f32x4.mul(f32x4.add(f32x4.mul(x, f32x4.splat(zx)), f32x4.splat(zz * z + z0)), perCell);
      let sum = f32x4.splat(0);
      let strength = UNIT;
      for (let octave = 0; octave < OCTAVES; octave++, strength *= roughness) {
        let value = noiseAt(
          f32x4.add(u, f32x4.splat(0.37)),
          f32x4.add(v, f32x4.splat(0.71)),
          (seed * 4 + octave) * 0x3c6ef372,
        );
        if (ridged) value = f32x4.sub(f32x4.splat(0.5), f32x4.abs(f32x4.add(value, value)));
        sum = f32x4.add(sum, f32x4.mul(value, f32x4.splat(strength)));
        const turned = f32x4.sub(f32x4.mul(u, long), f32x4.mul(v, short));
        v = f32x4.add(f32x4.mul(u, short), f32x4.mul(v, long));
        u = turned;
      }
      v128.store(field + at, isFirst ? rounded(sum) : i32x4.add(v128.load(field + at), rounded(sum)));
    }
  }
}
