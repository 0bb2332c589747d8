/** The parts of Babylon.js that the first frame needs. Code that loads on demand imports its own. */
import '@babylonjs/core/Engines/Extensions/engine.texture2DArrayImageSource.js';

export { Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
export type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
export { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
export { Engine } from '@babylonjs/core/Engines/engine.js';
export type { RenderTargetWrapper } from '@babylonjs/core/Engines/renderTargetWrapper.js';
export { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
export type { Effect } from '@babylonjs/core/Materials/effect.js';
export { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
export { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
export { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
export { Logger } from '@babylonjs/core/Misc/logger.js';
export { Scene } from '@babylonjs/core/scene.js';
