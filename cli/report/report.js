// The two things in report.html that CSS cannot do. Without this, the page shows every finding.
// It reads the page and sets only text and `hidden`, so users' text never becomes markup.
'use strict';

/**
 * Hides the findings that the filters leave out, and the headings that then have none.
 * @param {HTMLFormElement} filters
 * @returns {void}
 */
function applyFilters(filters) {
  const chosen = [...filters.querySelectorAll('select')].filter((select) => select.value);
  for (const finding of document.querySelectorAll('.finding')) {
    const differs = chosen.some(({name, value}) => finding.getAttribute(`data-${name}`) !== value);
    finding.toggleAttribute('hidden', differs);
  }
  const shown = '.finding:not([hidden])';
  for (const group of document.querySelectorAll('.group')) {
    group.toggleAttribute('hidden', !group.querySelector(shown));
  }
  const count = document.querySelectorAll(shown).length;
  for (const output of filters.querySelectorAll('output')) {
    output.value = chosen.length ? `${count} shown` : '';
  }
}

/**
 * Copies the script beside the button, or selects it where the browser keeps its clipboard shut.
 * @param {Element} button
 * @returns {Promise<void>}
 */
async function copyScript(button) {
  const script = button.parentElement && button.parentElement.nextElementSibling;
  const selection = getSelection();
  if (!script || !selection) return;
  try {
    await navigator.clipboard.writeText(script.textContent || '');
    button.replaceChildren('Copied');
  } catch {
    selection.selectAllChildren(script);
    button.replaceChildren('Selected');
  }
}

for (const filters of document.forms) {
  filters.addEventListener('change', () => applyFilters(filters));
  // Going back to the page restores what was chosen.
  addEventListener('pageshow', () => applyFilters(filters));
}
for (const button of document.querySelectorAll('.copy')) {
  button.addEventListener('click', () => copyScript(button));
}
