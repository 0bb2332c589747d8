import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Scene, Vector3 } from './babylon.js';
import type { Rgb } from './color.js';
import type { TerrainView } from './view.js';

/** Standard materials add light up in screen colours, so their sun gives only what the sky's light leaves. */
const onScreen = (light: Rgb): Color3 => Color3.FromArray(light.map(Math.sqrt));

/** Gives the view's scene a sun, a sky light and fog that follow its environment. A second call does nothing. */
export function lightScene(view: TerrainView): void {
  const { scene, environment } = view;
  if (scene.getLightByName('sun')) return;
  const sun = new DirectionalLight('sun', Vector3.Down(), scene);
  const sky = new HemisphericLight('sky', Vector3.Up(), scene);
  sky.specular = Color3.Black();
  scene.fogMode = Scene.FOGMODE_EXP2;

  function follow(): void {
    const { sunDirection, sunColor, skyColor, groundColor, hazeColor } = environment;
    sun.direction.set(-sunDirection.x, -sunDirection.y, -sunDirection.z);
    sky.diffuse = onScreen(skyColor);
    sky.groundColor = onScreen(groundColor);
    sun.diffuse = Color3.FromArray(
      sunColor.map((light, channel) => Math.sqrt(light + skyColor[channel])),
    ).subtract(sky.diffuse);
    sun.specular = sun.diffuse;
    scene.fogColor = onScreen(hazeColor);
  }

  follow();
  environment.changed.on(follow);
  view.requestFrame();
}
