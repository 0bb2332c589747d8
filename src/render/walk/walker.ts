/**
 * A person among collision meshes. Its legs are a ray that finds the floor, and above them is a body that Babylon
 * stops at walls and ceilings. It knows no input device and draws nothing.
 */
import { RADIANS } from '../../base/angles.js';
import { plus, type Triple } from '../../base/vectors.js';
import { Body, withoutApproach } from './body.js';
import type { Collision } from './collision.js';
import { type Floor, Obstacles, type Solids } from './obstacles.js';

export const WALKER_HEIGHT = 1.8;
const RADIUS = 0.3;
/** The highest ledge that is climbed without a jump. */
const STEP = 0.4;
/** Degrees. On steeper ground the body would brush the slope, so for a walker that may climb it only the legs count. */
const MAX_UPRIGHT_SLOPE = 55;
/** Twice the earth's, as in most games: the true one feels like floating. */
const GRAVITY = 20;
const MAX_FALL_SPEED = 40;
const SLIDE_SPEED = 5;
/** How deep a swimmer's feet hang. */
const DRAUGHT = 1.35;
const SWIM_SHARE = 0.6;
/** No move is longer than this, so that the legs miss no ledge or hole. */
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
  readonly collision: Collision;
  readonly solids: Solids;
  /** The height of the water's surface at a place; undefined where there is no water. */
  waterLevelAt(x: number, z: number): number | undefined;
}

export class Walker {
  /** What it stands on; undefined in the air and in the water. */
  floor?: Floor;
  isSwimming = false;
  /** Metres a second upwards. */
  private rise = 0;
  /** Whether the ground is overhead or absent, as after falling through a hole. */
  private isUnderGround = false;
  /** Whether the body hangs in a gap that is too narrow for it. It can jump out. */
  private isWedged = false;
  private carrierHeight?: number;
  private readonly obstacles: Obstacles;
  private readonly body: Body;

  constructor(
    private readonly surroundings: Surroundings,
    public feet: Triple,
  ) {
    const { scene } = surroundings.collision;
    this.obstacles = new Obstacles(surroundings.solids, scene);
    this.body = new Body(scene, { radius: RADIUS, bottom: STEP, top: WALKER_HEIGHT });
  }

  /** Starts again, at rest in the air. */
  dropAt(feet: Triple): void {
    [this.feet, this.floor, this.rise] = [feet, undefined, 0];
    this.isSwimming = this.isUnderGround = this.isWedged = false;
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
    this.meetSurroundings(slope);
    const isSteep = (floor: Floor) => floor.normal[1] < Math.cos(slope * RADIANS) - 1e-6;
    const pace = seconds * speed * (this.isSwimming ? SWIM_SHARE : 1);
    let move: Triple = [intent.x * pace, 0, intent.z * pace];
    if (this.floor && isSteep(this.floor))
      move = plus(withoutApproach(move, this.floor.normal), downhill(this.floor), SLIDE_SPEED * seconds);
    else if (intent.jump && (this.floor || this.isSwimming || this.isWedged) && jump > 0)
      [this.rise, this.floor] = [Math.sqrt(2 * GRAVITY * jump), undefined];

    const from = this.feet;
    const steepRise = (place: Triple) => {
      const floor = place === from ? undefined : this.floorAt(place);
      return floor && isSteep(floor) && floor.height > from[1] + 1e-6 ? floor : undefined;
    };
    let to = this.body.moveAcross(from, move);
    const bank = steepRise(to);
    if (bank) to = this.body.moveAcross(from, withoutApproach(move, bank.normal));
    if (!bank || !steepRise(to)) this.feet = to;
    this.fall(seconds, from);
  }

  /** The ground, or the object that it stands on, may have been raised since the last step. */
  private followFloor(): void {
    this.obstacles.gather(this.feet);
    const carrier = this.heightOfCarrier();
    if (carrier !== undefined && this.carrierHeight !== undefined)
      this.feet = plus(this.feet, [0, carrier - this.carrierHeight, 0]);
    const [x, y, z] = this.feet;
    const ground = this.surroundings.collision.groundAt(x, z);
    this.isUnderGround = !ground || (this.isUnderGround && ground.height > y + STEP);
    if (ground && !this.isUnderGround && ground.height > y) this.feet = [x, ground.height, z];
    this.obstacles.gather(this.feet);
  }

  /** Tells the body which meshes stop it, and takes it out of any object that a teammate has put too close. */
  private meetSurroundings(slope: number): void {
    const { body, obstacles, feet } = this;
    const meetsGround = !this.isUnderGround && slope <= MAX_UPRIGHT_SLOPE;
    const ground = meetsGround ? this.surroundings.collision.meshesNear(feet[0], feet[2], 1) : [];
    body.surroundings = [...obstacles.meshes, ...ground];
    if (obstacles.takeChange()) this.feet = body.makeRoom(feet, obstacles.meshes);
  }

  private heightOfCarrier(): number | undefined {
    const id = this.floor?.object;
    return id === undefined ? undefined : this.obstacles.heightOf(id, this.feet);
  }

  private floorAt([x, y, z]: Triple): Floor | undefined {
    const onObject = this.obstacles.floorUnder([x, y + STEP, z]);
    const ground = this.surroundings.collision.groundAt(x, z);
    const isOverhead = !ground || (this.isUnderGround && ground.height > y + STEP);
    return isOverhead || (onObject && onObject.height > ground.height) ? onObject : ground;
  }

  /** Moves up or down, to the floor or the water if they are in reach. The feet have just come from `before`. */
  private fall(seconds: number, before: Triple): void {
    const [x, from, z] = this.feet;
    const under = this.floorAt(this.feet);
    // Water does not reach into holes.
    const water = this.isUnderGround ? undefined : this.surroundings.waterLevelAt(x, z);
    const afloat = (water ?? -Infinity) - DRAUGHT;
    // On the way down a slope, a stair or a river, the feet keep to it.
    const drop = STEP + Math.hypot(x - before[0], z - before[2]);
    const staysAfloat = this.isSwimming && this.rise <= 0 && from - afloat < drop;
    const y = staysAfloat ? afloat : from + (this.rise - (GRAVITY * seconds) / 2) * seconds;
    const reach = this.floor ? drop : 0;
    const floor = under && under.height >= Math.max(afloat, y - reach) ? under : undefined;
    const height = floor?.height ?? Math.max(y, afloat);
    const stop = this.body.stopOnWayTo(this.feet, height);
    const meetsCeiling = stop !== undefined && height > from;
    if (meetsCeiling && floor && this.feet !== before) {
      // There is no room to stand on this floor, so the step onto it is not taken.
      this.feet = before;
      return this.fall(seconds, before);
    }
    this.feet = stop ?? [x, height, z];
    this.floor = stop ? undefined : floor;
    this.isSwimming = !floor && y <= afloat;
    this.isWedged = !meetsCeiling && stop !== undefined && from - stop[1] < (from - height) / 10;
    const isHeld = this.floor || this.isSwimming || meetsCeiling;
    this.rise = isHeld ? 0 : Math.max(-MAX_FALL_SPEED, this.rise - GRAVITY * seconds);
    this.carrierHeight = this.heightOfCarrier();
  }
}

function downhill({ normal: [x, , z] }: Floor): Triple {
  const reach = Math.hypot(x, z) || 1;
  return [x / reach, 0, z / reach];
}
