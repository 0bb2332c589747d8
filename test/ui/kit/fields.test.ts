import { expect } from 'chai';
import { html, nothing, render } from 'lit';
import { numberField, textField } from '../../../src/ui/kit/fields.js';
import { isTyping } from '../../../src/ui/kit/shortcuts.js';

describe('a typed value', () => {
  let root, heard;
  const show = (value) =>
    render(numberField({ label: 'Width', value, max: 50, onInput: (width) => heard.push(width) }), root);
  const input = () => root.querySelector('input');
  function type(text) {
    input().focus();
    input().select();
    document.execCommand('insertText', false, text);
  }
  /** Says whether the browser may still act on it. */
  const escape = () =>
    input().dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', cancelable: true }));

  beforeEach(() => {
    root = document.body.appendChild(document.createElement('dialog'));
    root.show();
    heard = [];
    show(6);
  });
  afterEach(() => root.remove());

  it('counts once, and before a press elsewhere is handled', () => {
    const canvas = root.appendChild(document.createElement('canvas'));
    canvas.addEventListener('pointerdown', () => heard.push('pressed'), true);
    type('80');
    canvas.dispatchEvent(new PointerEvent('pointerdown'));
    input().blur();
    expect([heard, input().value]).to.eql([[50, 'pressed'], '50']);
  });

  it('counts when its panel goes away', async () => {
    type('20');
    render(nothing, root);
    await Promise.resolve();
    expect(heard).to.eql([20]);
  });

  it('is taken back by Esc, which closes the dialog only the second time', () => {
    type('20');
    expect([escape(), escape()]).to.eql([false, true]);
    input().blur();
    expect([heard, input().value]).to.eql([[], '6']);
  });

  it('outlasts a teammate’s change, which Esc then shows', () => {
    type('2');
    show(9);
    expect(input().value).to.equal('2');
    escape();
    expect(input().value).to.equal('9');
  });

  it('gives way to the true value if it was refused', () => {
    render(textField({ label: 'Name', value: 'Ada', onChange() {} }), root);
    type('Bo');
    input().blur();
    render(textField({ label: 'Name', value: 'Ada', onChange() {} }), root);
    expect(input().value).to.equal('Ada');
  });

  it('is not what a colour picker takes, so shortcuts work after one', () => {
    render(html`<input type="color" /><input />`, root);
    expect([...root.querySelectorAll('input')].map((target) => isTyping({ target }))).to.eql([false, true]);
  });
});
