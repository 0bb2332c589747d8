/** A person on the collision ground and among solid objects. It knows no input device and draws nothing. */
import { RADIANS } from '../../base/angles.js';
import { plus, type Point3, type Triple } from '../../base/vectors.js';
import { type Floor, Obstacles, type Solids } from './obstacles.js';

export const WALKER_HEIGHT = 1.8;
const RADIUS = 0.3;
/** The highest ledge that is climbed without a jump. */
const STEP = 0.4;
/** The heights of the balls that make up the body above its legs. */
const BODY = [STEP + RADIUS, 1.1, WALKER_HEIGHT - RADIUS];
/** Twice the earth's, as in most games: the true one feels like floating. */
const GRAVITY = 20;
const MAX_FALL_SPEED = 40;
const SLIDE_SPEED = 5;
/** How deep a swimmer's feet hang. */
const DRAUGHT = 1.35;
const SWIM_SHARE = 0.6;
/** No move is longer than this, so that the walker passes through no wall. */
const MAX_MOVE = 0.2;
const MAX_STEP_SECONDS = 1 / 60;

export interface Abilities {
  /** Metres a second. */
  readonly speed: number;
  /** Metres. */
  readonly jump: number;
  /** The steepest ground that can be walked up, in degrees. */
  readonly slope: number;
}

export interface Intent {
  /** Towards the east and the south, as a share of the speed. */
  readonly x: number;
  readonly z: number;
  readonly jump: boolean;
}

export interface Surroundings {
  /** Undefined over a hole and off the land. */
  groundAt(x: number, z: number): { height: number; normal: Point3 } | undefined;
  readonly solids: Solids;
  seaLevel(): number | undefined;
}

export class Walker {
  /** What it stands on; undefined in the air and in the water. */
  floor?: Floor;
  isSwimming = false;
  private rise = 0;
  /** Whether the ground is overhead or absent, as after falling through a hole. */
  private isUnderGround = false;
  private carrierHeight?: number;
  private readonly obstacles: Obstacles;

  constructor(
    private readonly surroundings: Surroundings,
    public feet: Triple,
  ) {
    this.obstacles = new Obstacles(surroundings.solids);
  }

  advance(seconds: number, intent: Intent, abilities: Abilities): void {
    const speed = Math.max(
      abilities.speed * Math.hypot(intent.x, intent.z),
      Math.abs(this.rise),
      SLIDE_SPEED,
    );
    const steps = Math.ceil(seconds / Math.min(MAX_STEP_SECONDS, MAX_MOVE / speed));
    for (let step = 0; step < steps; step++) this.step(seconds / steps, intent, abilities);
  }

  private step(seconds: number, intent: Intent, { speed, jump, slope }: Abilities): void {
    this.followFloor();
    const isSteep = (floor: Floor) => floor.normal[1] < Math.cos(slope * RADIANS) - 1e-6;
    const pace = seconds * speed * (this.isSwimming ? SWIM_SHARE : 1);
    let move: Triple = [intent.x * pace, 0, intent.z * pace];
    if (this.floor && isSteep(this.floor))
      move = plus(withoutClimb(move, this.floor), downhill(this.floor), SLIDE_SPEED * seconds);
    else if (intent.jump && (this.floor || this.isSwimming) && jump > 0)
      [this.rise, this.floor] = [Math.sqrt(2 * GRAVITY * jump), undefined];

    const blocks = (move: Triple) => {
      const floor = this.floorAt(plus(this.feet, move));
      return floor && isSteep(floor) && floor.height > this.feet[1] + 1e-6 ? floor : undefined;
    };
    const wall = blocks(move);
    if (wall) move = withoutClimb(move, wall);
    if (!wall || !blocks(move)) this.feet = plus(this.feet, move);
    this.leaveObjects();
    this.fall(seconds, Math.hypot(move[0], move[2]));
  }

  /** The ground, or the object that it stands on, may have been raised since the last step. */
  private followFloor(): void {
    this.obstacles.gather(this.feet);
    const carrier =
      this.floor?.object === undefined ? undefined : this.obstacles.heightOf(this.floor.object, this.feet);
    if (carrier !== undefined && this.carrierHeight !== undefined)
      this.feet = plus(this.feet, [0, carrier - this.carrierHeight, 0]);
    const [x, y, z] = this.feet;
    const ground = this.surroundings.groundAt(x, z);
    this.isUnderGround = !ground || (this.isUnderGround && ground.height > y + STEP);
    if (ground && !this.isUnderGround && ground.height > y) this.feet = [x, ground.height, z];
    this.obstacles.gather(this.feet);
  }

  private floorAt([x, y, z]: Triple): Floor | undefined {
    const onObject = this.obstacles.floorUnder([x, y + STEP, z]);
    const ground = this.surroundings.groundAt(x, z);
    const isOverhead = !ground || (this.isUnderGround && ground.height > y + STEP);
    if (isOverhead || (onObject && onObject.height > ground.height)) return onObject;
    return { height: ground.height, normal: [ground.normal.x, ground.normal.y, ground.normal.z] };
  }

  private leaveObjects(): void {
    // A second and third round settle it in corners.
    for (let round = 0; round < 3; round++) {
      for (const height of BODY) {
        const push = this.obstacles.pushOut(plus(this.feet, [0, height, 0]), RADIUS);
        if (!push) continue;
        if (push[1] < -Math.hypot(push[0], push[2])) this.rise = Math.min(0, this.rise);
        this.feet = plus(this.feet, [push[0], this.floor ? 0 : Math.min(0, push[1]), push[2]]);
      }
    }
  }

  private fall(seconds: number, moved: number): void {
    const [x, from, z] = this.feet;
    const floor = this.floorAt(this.feet);
    // The sea does not reach into holes.
    const afloat = (this.isUnderGround ? -Infinity : (this.surroundings.seaLevel() ?? -Infinity)) - DRAUGHT;
    const y = from + (this.rise - (GRAVITY * seconds) / 2) * seconds;
    // On the way down a slope or a stair, the feet keep to it.
    const reach = this.floor ? STEP + moved : 0;
    this.floor = floor && floor.height >= Math.max(afloat, y - reach) ? floor : undefined;
    this.isSwimming = !this.floor && y <= afloat;
    this.rise = this.floor || this.isSwimming ? 0 : Math.max(-MAX_FALL_SPEED, this.rise - GRAVITY * seconds);
    this.feet = [x, this.floor?.height ?? Math.max(y, afloat), z];
    this.carrierHeight =
      this.floor?.object === undefined ? undefined : this.obstacles.heightOf(this.floor.object, this.feet);
  }
}

function downhill({ normal: [x, , z] }: Floor): Triple {
  const reach = Math.hypot(x, z) || 1;
  return [x / reach, 0, z / reach];
}

/** The part of a move that runs along a slope or down it. */
function withoutClimb(move: Triple, floor: Floor): Triple {
  const down = downhill(floor);
  return plus(move, down, -Math.min(0, move[0] * down[0] + move[2] * down[2]));
}
