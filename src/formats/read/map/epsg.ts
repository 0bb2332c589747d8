/**
 * What a coordinate system's EPSG code says about scale, as of version 10.076 of the EPSG dataset. A library would
 * bring megabytes of definitions, of which only the units and a few projections matter here.
 */
import type { Projection } from './projection.js';
import { FOOT, type MapSystem, SURVEY_FOOT, WEB_MERCATOR } from './system.js';

/** "1-5" is every code from 1 to 5, and "1:5" every other one. The kinds of foot differ by under 0.001%. */
const MAPS_IN_FEET = `
  2136 2155 2159-2160 2194 2204 2222-2289 2314 2867-2930 2964-2968 2992:2994 3080 3089:3091 3102 3359:3365
  3404 3407 3417-3438 3441-3446 3451-3459 3479:3487 3490:3512 3515:3553 3560-3570 3582:3590 3593 3598:3600
  3605 3608:3636 3640:3664 3668:3674 3676-3677 3679-3680 3682-3683 3686:3692 3696:3700 3728-3739 3753-3760
  3991-3992 4217 4399-4413 4418-4433 4438-4439 4455-4457 5588-5589 5623-5625 5646 5654-5655 6128-6129 6141
  6200-6202 6391 6405:6413 6416:6438 6441:6479 6484:6496 6499:6507 6510 6515:6565 6568:6578 6582:6590
  6593:6609 6612:6618 6625-6627 6633 6785:6863 6868 6880 6885:6887 6923:6925 6966 6997 7057-7070 7119-7128
  7132 7258:7370 7587-7645 8035-8036 8065-8068 8091:8093 8096:8172 8177 8180:8182 8185 8189 8193 8197
  8200:8210 8213 8216 8220 8224:8226 8312:8348 8380:8384 8387 8518-8540 9748-9749 20050 24100 26729-26760
  26766-26787 26791-26803 26811-26813 26847-26870 29872 32001-32058 32064-32067 32074-32077 32099
  32164-32167 32664-32667`;

const METRES_OF_MAPS: [metres: number, codes: string][] = [
  [FOOT, MAPS_IN_FEET],
  [0.9144, '5472 24370-24374 24382 27291-27292'],
  [0.201168, '2066 3139-3140 30200'],
  [20.1168, '3167 24571 29871'],
  [1000, '22300'],
];

const GRAD = 9105;
const MAPS_IN_GRADS = '4807 4810-4811 4816 4819 4821 4901-4902';

const HEIGHTS_IN_FEET = '5614 5702 5754 6130-6132 6358-6360 8050-8053 8228 8897';

const PROJECTIONS: [Projection, codes: string][] = [
  [{ kind: 'mercator' }, '3349 3395 3752 3832'],
  [{ kind: 'mercator', trueLatitude: 42 }, '3388'],
  [{ kind: 'mercator', trueLatitude: -41 }, '3994'],
  [{ kind: 'mercator', trueLatitude: -2, falseNorthing: 10_000_000 }, '5641'],
  [{ kind: 'mercator', scale: 0.997, falseNorthing: 900_000 }, '2934 3000-3002 5329-5331 21100 25700'],
  [{ kind: 'equirectangular' }, '3786 4087-4088 32662-32663'],
  [{ kind: 'equal-area', trueLatitude: 30 }, '3410 3975 6933'],
  [{ kind: 'polar', trueLatitude: 65 }, '9354'],
  [{ kind: 'polar', trueLatitude: 70 }, '3411-3413 3976 5890'],
  [{ kind: 'polar', trueLatitude: 71 }, '3031 3995'],
  [{ kind: 'polar', trueLatitude: 71, falseEasting: 6e6, falseNorthing: 6e6 }, '3032'],
  [{ kind: 'polar', trueLatitude: 75 }, '3996'],
  [{ kind: 'polar', trueLatitude: 80.2386 }, '3275-3293'],
  [{ kind: 'polar', scale: 0.994, falseEasting: 2e6, falseNorthing: 2e6 }, '5041-5042 5936-5940 32661 32761'],
  [{ kind: 'polar', scale: 0.994, falseEasting: 5e6, falseNorthing: 1e6 }, '5482'],
];

const METRES_OF_UNITS: [metres: number, codes: string][] = [
  [1, '9001 9031'],
  [SURVEY_FOOT, '9003'],
  [FOOT, '9002 9005 9041 9051 9061 9070 9080-9083 9094-9095 9300'],
  [0.9144, '9037 9040 9050 9060 9084-9087 9096 9099'],
  [0.201168, '9034 9039 9043 9053 9063 9098 9302'],
  [20.1168, '9033 9038 9042 9052 9062 9097 9301'],
  [1.8288, '9014'],
  [1000, '9036'],
  [0.01, '1033'],
  [0.001, '1025'],
];

const DEGREES_OF_UNITS: [degrees: number, codes: string][] = [
  [180 / Math.PI, '9101'],
  [1 / 60, '9103'],
  [1 / 3600, '9104'],
  [0.9, '9105-9106'],
];

function isListed(code: number, codes: string): boolean {
  return Array.from(codes.matchAll(/(\d+)(?:([-:])(\d+))?/g)).some(
    ([, first, mark, last = first]) =>
      code >= Number(first) && code <= Number(last) && (mark !== ':' || (code - Number(first)) % 2 === 0),
  );
}

const lookUp = <T>(table: [T, string][], code: number): T | undefined =>
  table.find(([, codes]) => isListed(code, codes))?.[0];

export const metresOfUnit = (code: number): number | undefined => lookUp(METRES_OF_UNITS, code);

/** The unit's own code comes before what the system's implies. */
export const degreesOfUnit = (unit: number, system: number): number =>
  lookUp(DEGREES_OF_UNITS, isNaN(unit) && isListed(system, MAPS_IN_GRADS) ? GRAD : unit) ?? 1;

/** The metres in one unit of a vertical system. Codes from 32767 on are the file's own, and say nothing. */
export const heightUnitOfCode = (code: number): number | undefined =>
  isListed(code, HEIGHTS_IN_FEET) ? FOOT : code > 0 && code < 32_767 ? 1 : undefined;

/** A projected system. Its unit is left out where it is the metre, or where the code is not known. */
export function projectionOfCode(code: number): MapSystem {
  if (code === 3857 || code === 3785) return WEB_MERCATOR;
  return { metres: lookUp(METRES_OF_MAPS, code), projection: lookUp(PROJECTIONS, code) };
}
