/**
 * Runs in a page. Frames go on, with their choice of patches and objects and their uploads, but draw nothing: the software
 * renderer would take the processor that a graphics card leaves free.
 */
export function stopDrawing() {
  const { stage, quality } = terrajam.page.view;
  stage.render = (frame, passes) => {
    stage.frame = frame;
    // Shadow maps that were prepared and never drawn would ask for frames without end.
    if (!quality.hasShadowMaps) stage.scene.onBeforeRenderObservable.notifyObservers(stage.scene);
    stage.gpu.beginFrame();
    stage.gpu.upload(Object.values(passes).flat());
  };
}
