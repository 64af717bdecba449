// Streamlit keeps the scroll position and the focus when a lesson changes. Start at its title.
((lesson) => {
  const moved = window.giniLesson && window.giniLesson !== lesson;
  window.giniLesson = lesson;
  if (!moved) return;
  document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  // On a phone the contents cover the lesson.
  if (innerWidth < 768) {
    const open = '[data-testid="stSidebar"][aria-expanded="true"]';
    document.querySelector(`${open} [data-testid="stSidebarCollapseButton"] button`)?.click();
  }
  document.querySelector(".st-key-words h1")?.focus({ preventScroll: true });
})
