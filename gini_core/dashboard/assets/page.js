// Small repairs to Streamlit's own behaviour, made once for each page load. See compat.py.
if (!window.giniRepaired) {
  window.giniRepaired = true;

  // To the server an empty address is a page switch, so Back must never find one in the history.
  if (!location.search) history.replaceState(history.state, "", "?data=OPENING_DATA");
  const push = history.pushState;
  history.pushState = (state, title, address) => {
    const next = new URL(address, location.href);
    const isSameStep = location.search ? next.href === location.href : next.pathname === location.pathname;
    (isSameStep ? history.replaceState : push).call(history, state, title, address);
  };

  // A box hands over its text when it loses the focus. A finger on a button takes the focus late,
  // and in Safari never, so the button would act on the text as it was before.
  addEventListener("pointerdown", ({ target }) => {
    const box = document.activeElement;
    if (target.closest("button") && box.matches("input:not([role=combobox]), textarea")) box.blur();
  }, true);

  // A popover comes last in the tab order, so bring the keyboard to it.
  addEventListener("click", ({ target }) => {
    if (!target.closest('[data-testid="stPopoverButton"]')) return;
    const enter = (tries) => {
      const first = document.querySelector('[data-testid="stPopoverBody"] :is(input, textarea, button)');
      if (first) first.focus();
      else if (tries) setTimeout(enter, 100, tries - 1);
    };
    setTimeout(enter, 100, 20);
  });
}
