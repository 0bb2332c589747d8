import { expect } from 'chai';
import { installTooltips } from '../../../src/ui/kit/tooltips.js';

const pause = () => new Promise((resolve) => setTimeout(resolve, 20));

it('an open tooltip takes up the new words of its owner, and stays closed once the pointer has left', async () => {
  installTooltips();
  const tip = document.querySelector('.tooltip');
  const owner = document.body.appendChild(document.createElement('button'));
  const hover = (element) => element.dispatchEvent(new PointerEvent('pointerover', { bubbles: true }));
  owner.dataset.tip = 'Sending';
  hover(owner);
  while (!tip.matches(':popover-open')) await pause();
  owner.dataset.tip = 'In the mailbox';
  await pause();
  expect(tip.textContent.trim()).to.equal('In the mailbox');
  hover(document.body);
  owner.dataset.tip = 'Offline';
  await pause();
  expect(tip.matches(':popover-open')).to.equal(false);
});
