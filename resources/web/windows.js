// What a desktop's window manager would do for Qt's windows, which are elements of the page.

const FRAME_STYLE = `
  .qt-window.has-border { border-color: #c9ced6; background: #c9ced6; color: #1b1f27; }
  .title-bar .window-name { font: 600 14px system-ui, sans-serif; padding-left: 6px; }
  .title-bar .image-button:not(.action-button) { display: none; }`;

/** `root` is the shadow root that holds them. */
export function tendWindows(root) {
  root.append(Object.assign(document.createElement('style'), { textContent: FRAME_STYLE }));

  // Qt hands a screen reader the text of a label as HTML, and that text may be a stranger's.
  Object.defineProperty(Element.prototype, 'innerHTML', {
    ...Object.getOwnPropertyDescriptor(Element.prototype, 'innerHTML'),
    set(text) {
      this.textContent = text;
    },
  });

  // Keys reach Qt only through a window that has the focus, and a menu that closes takes it along.
  const keepFocus = () => {
    if (root.activeElement?.offsetParent) return;
    const shown = [...root.querySelectorAll('.qt-window')].filter((each) => each.style.display === 'block');
    shown.sort((one, other) => one.style.zIndex - other.style.zIndex).at(-1)?.querySelector('canvas').focus({ preventScroll: true });
  };
  new MutationObserver(keepFocus).observe(root, { subtree: true, childList: true, attributeFilter: ['style'] });
  keepFocus();
}
