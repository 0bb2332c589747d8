/**
 * Runs in a page. Frames go on, with their choice of patches and objects and their uploads, but draw nothing: the software
 * renderer would take the processor that a graphics card leaves free.
 */
export function stopDrawing() {
  const { stage } = terrajam.page.view;
  stage.render = (frame, passes) => {
    stage.frame = frame;
    stage.scene.onBeforeRenderObservable.notifyObservers(stage.scene);
    stage.gpu.beginFrame();
    stage.gpu.upload(Object.values(passes).flat());
  };
}
