/** GLSL that turns the layers' shares into a surface, from their maps. It follows `TEXTURING`. */
import { PAINT_LAYERS } from '../../terrain/source.js';

/** The slice of the built-in maps that holds the cliff's pattern. Before it, each layer has two. */
export const CLIFF_SLICE = 2 * PAINT_LAYERS;
/** Places are kept within this many repeats. The shuffling has a quarter of that period, so it also fits enlarged rock. */
export const SHUFFLE_PERIOD = 256;
/** Without a GPU, a layer's maps fade to its mean colour this many repeats from the eye. */
export const PLAIN_REPEATS = 20;

export const LAYERS = /* glsl */ `
precision highp sampler2DArray;
// A layer has a slice of colour and height, and then one of normal and roughness.
uniform sampler2DArray builtInMaps;
uniform sampler2DArray customMaps;
// The mean colour, and how far its hue may stray.
uniform vec4 layerColors[${PAINT_LAYERS}];
// The mean of the first slice.
uniform vec4 layerMeans[${PAINT_LAYERS}];
// The eye's place in repeats, and the repeats a metre.
uniform vec4 layerPlaces[${PAINT_LAYERS}];
// The first slice, 1 if that is among the custom maps, and 1 if the repeats are shuffled.
uniform vec3 layerSources[${PAINT_LAYERS}];

struct Surface {
  vec3 color;
  // Added to the ground's normal.
  vec3 tilt;
  float roughness;
  Shares shares;
};

// A point as an offset from the eye, and how that changes from pixel to pixel.
struct Pixel {
  vec3 offset;
  vec3 across;
  vec3 up;
};

// The directions of a picture's rows and columns on the ground: from above, and upright on the two sides.
mat2x3 planeAxes(int plane) {
  return mat2x3(plane == 0 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0), plane == 1 ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0));
}

// The layer with the largest share, and that share.
vec2 largestOf(Shares shares) {
  vec4 larger = max(shares.low, shares.high);
  vec4 layers = vec4(0.0, 1.0, 2.0, 3.0) + 4.0 * vec4(greaterThan(shares.high, shares.low));
  vec2 first = larger.x >= larger.y ? vec2(layers.x, larger.x) : vec2(layers.y, larger.y);
  vec2 second = larger.z >= larger.w ? vec2(layers.z, larger.z) : vec2(layers.w, larger.w);
  return first.y >= second.y ? first : second;
}

// The layers' mean colours, mixed. Those of grass and rock are multiplied, to vary them across the land.
vec3 meanColor(Shares shares, vec3 grassShift, vec3 rockShift) {
  return mat4x3(layerColors[0].rgb * grassShift, layerColors[1].rgb, layerColors[2].rgb * rockShift, layerColors[3].rgb) * shares.low +
    mat4x3(layerColors[4].rgb, layerColors[5].rgb, layerColors[6].rgb, layerColors[7].rgb) * shares.high;
}

// The colour as a multiple of the layer's mean with the height above its mean, and the normal and roughness.
void readMaps(int layer, vec2 uv, vec2 across, vec2 up, out vec4 look, out vec4 finish) {
  vec3 source = layerSources[layer];
  if (source.y > 0.0) {
#if CUSTOM == 1
    look = textureGrad(customMaps, vec3(uv, source.x), across, up);
    finish = textureGrad(customMaps, vec3(uv, source.x + 1.0), across, up);
#endif
  } else {
    look = textureGrad(builtInMaps, vec3(uv, source.x), across, up);
    finish = textureGrad(builtInMaps, vec3(uv, source.x + 1.0), across, up);
    look.rgb = mix(look.ggg, look.rgb, layerColors[layer].a);
  }
  vec3 ratio = look.rgb / layerMeans[layer].rgb;
  look = vec4(ratio * ratio, look.a - layerMeans[layer].a);
  finish.xy = (2.0 * finish.xy - 1.004) * vec2(1.0, -1.0);
}

#if RICH == 1
// Where layers, planes or shuffled repeats meet, whichever stands higher shows. This says how decisively.
const float HEIGHT_CONTRAST = 11.0;

struct Blend {
  vec4 look;
  // The tilt and the roughness.
  vec4 finish;
  float weight;
};

void addToBlend(inout Blend blend, float share, vec4 look, vec4 finish) {
  float weight = share * share * exp2(HEIGHT_CONTRAST * look.a);
  blend = Blend(blend.look + weight * look, blend.finish + weight * finish, blend.weight + weight);
}

// One layer, from each of the planes that face the ground. To hide its repeats, each corner of a grid of triangles
// shifts the picture at random, and the three around a pixel are blended.
Blend blendLayer(int layer, Pixel pixel, vec3 planeShares, float enlargement) {
  Blend blend = Blend(vec4(0.0), vec4(0.0), 0.0);
  vec4 place = layerPlaces[layer] / enlargement;
  bool isShuffled = layerSources[layer].z > 0.0;
  for (int plane = 0; plane < 3; plane++) {
    if (planeShares[plane] <= 0.0) continue;
    mat2x3 axes = planeAxes(plane);
    vec2 uv = (place.xyz + pixel.offset * place.w) * axes;
    vec2 across = pixel.across * axes * place.w;
    vec2 up = pixel.up * axes * place.w;
    vec2 way = fract(uv);
    vec3 cornerShares = vec3(1.0 - max(way.x, way.y), abs(way.x - way.y), min(way.x, way.y));
    cornerShares = isShuffled ? cornerShares - 0.2 : vec3(1.0, 0.0, 0.0);
    for (int corner = 0; corner < 3; corner++) {
      if (cornerShares[corner] <= 0.0) continue;
      ivec2 cell = ivec2(floor(uv)) + (corner != 1 ? ivec2(corner / 2) : way.x > way.y ? ivec2(1, 0) : ivec2(0, 1));
      vec2 shift = isShuffled ? fract(randomAt(cell & ${SHUFFLE_PERIOD / 4 - 1}) * vec2(1.0, 4096.0)) : vec2(0.0);
      vec4 look, finish;
      readMaps(layer, way + shift, across, up, look, finish);
      addToBlend(blend, planeShares[plane] * cornerShares[corner], look, vec4(axes * finish.xy, finish.a));
    }
  }
  return Blend(blend.look / blend.weight, blend.finish / blend.weight, 1.0);
}

Surface surfaceOf(Shares shares, Pixel pixel, vec3 facing, vec3 grassShift, vec3 rockShift) {
  vec3 planeShares = facing / max(facing.x, max(facing.y, facing.z)) - 0.75;
  Blend blend = Blend(vec4(0.0), vec4(0.0), 0.0);
  Shares shown = Shares(vec4(0.0), vec4(0.0));
  for (int turn = 0; turn < ${PAINT_LAYERS}; turn++) {
    vec2 largest = largestOf(shares);
    float share = largest.y - 0.03;
    if (share <= 0.0) break;
    int layer = int(largest.x);
    Blend own = blendLayer(layer, pixel, planeShares, 1.0);
    own.look.rgb *= layerColors[layer].rgb * (layer == 0 ? grassShift : layer == 2 ? rockShift : vec3(1.0));
    float before = blend.weight;
    addToBlend(blend, share, own.look, own.finish);
    Shares only = onlyLayer(largest.x);
    shown = Shares(shown.low + only.low * (blend.weight - before), shown.high + only.high * (blend.weight - before));
    shares = Shares(shares.low * (1.0 - only.low), shares.high * (1.0 - only.high));
  }
  vec4 finish = blend.finish / blend.weight;
  Surface surface = Surface(blend.look.rgb / blend.weight, finish.xyz, finish.w, Shares(shown.low / blend.weight, shown.high / blend.weight));
  // Rock looks alike at every scale, so an enlarged copy gives a cliff its ledges and fissures.
  float isRock = surface.shares.low.z * mix(0.65, 0.6 * ease(3.0, 20.0, length(pixel.offset)), layerSources[2].y);
  if (isRock > 0.01) {
    Blend large = blendLayer(2, pixel, planeShares, 4.0);
    surface.color *= mix(1.0, large.look.g, isRock);
    surface.tilt += large.finish.xyz * isRock;
  }
  return surface;
}
#else
// Mixes the mean colours. Near the eye it adds the maps of the leading layer, from the one plane that faces best.
Surface surfaceOf(Shares shares, Pixel pixel, vec3 facing, vec3 grassShift, vec3 rockShift) {
  shares = Shares(shares.low * shares.low, shares.high * shares.high);
  float total = dot(shares.low + shares.high, vec4(1.0));
  shares = Shares(shares.low / total, shares.high / total);
  Surface surface = Surface(meanColor(shares, grassShift, rockShift), vec3(0.0), 1.0, shares);
#if NEAR == 1
  vec2 largest = largestOf(shares);
  int layer = int(largest.x);
  vec4 place = layerPlaces[layer];
  mat2x3 axes = planeAxes(facing.y > max(facing.x, facing.z) ? 1 : facing.x > facing.z ? 0 : 2);
  vec4 look, finish;
  readMaps(layer, (place.xyz + pixel.offset * place.w) * axes, pixel.across * axes * place.w, pixel.up * axes * place.w, look, finish);
  float strength = ease(0.3, 0.7, largest.y) * ease(${PLAIN_REPEATS}.0, ${PLAIN_REPEATS / 4}.0, length(pixel.offset) * place.w);
  surface.color *= mix(vec3(1.0), look.rgb, strength);
  surface.tilt = axes * finish.xy * strength;
#endif
  return surface;
}
#endif
`;
