"""Counts what a screen asks of its reader: the controls and the words that are drawn, scrolled to or not."""

# The page as it is drawn: through shadow roots and slots, and without what is hidden or in a closed fold.
WALK = """
    const children = (node) => {
        const slotted = node.assignedNodes?.() ?? [];
        if (slotted.length) return slotted;
        if (node.matches('details:not([open])')) return node.querySelectorAll(':scope > summary');
        return (node.shadowRoot ?? node).childNodes;
    };
    const isCutAway = (element) => {
        const style = getComputedStyle(element), box = element.getBoundingClientRect();
        if (style.display === 'contents') return false;
        const isSpeck = style.overflow !== 'visible' && Math.min(box.width, box.height) <= 1;
        return style.display === 'none' || style.opacity === '0' || isSpeck;
    };
    function* drawn(element) {
        // Text in a noscript is never drawn, and one of Streamlit's icons is its name in a special font.
        if (isCutAway(element) || element.matches('noscript, [data-testid^=stIconMaterial]')) return;
        const isVisible = getComputedStyle(element).visibility === 'visible';
        if (isVisible) yield element;
        for (const child of children(element)) {
            if (child instanceof Element) yield* drawn(child);
            else if (child instanceof Text && isVisible) yield child;
        }
    }
    const nodes = [...drawn(document.body)];
"""

CONTROLS = f"""() => {{
    {WALK}
    const CONTROL = `a[href], button, input, textarea, select, summary, [contenteditable=true], [role=button],
        [role=link], [role=tab], [role=radio], [role=checkbox], [role=switch], [role=slider], [role=option],
        [role=combobox], [role=menuitem]`;
    const elements = nodes.filter((node) => node instanceof Element && node.getClientRects().length);
    const plain = elements.filter((element) => element.matches(CONTROL));
    // A pill is a label whose radio button or checkbox is not drawn itself.
    const isPill = ({{ control }}) => ['radio', 'checkbox'].includes(control?.type)
        && !plain.includes(control);
    const nameOf = (control) => [
        control.ariaLabel, control.labels?.[0]?.innerText, control.innerText, control.placeholder,
        control.localName,
    ].find((name) => name?.trim());
    return elements
        .filter((element) => plain.includes(element) || isPill(element))
        .map((control) => nameOf(control).trim().replace(/\\s+/g, ' '));
}}"""

WORDS = f"""() => {{
    {WALK}
    const textOf = (node) => {{
        if (node instanceof Text) return node.parentElement?.matches('textarea') ? '' : node.data;
        if (node.matches('textarea, input:is(:not([type]), [type=text], [type=search], [type=number])')) {{
            return node.value || node.placeholder;
        }}
        return '';
    }};
    const pieces = nodes.flatMap((node) => textOf(node).split(/\\s+/));
    return pieces.filter((word) => /[\\p{{L}}\\p{{N}}]/u.test(word));
}}"""


def visible_controls(page):
    """The name of each link, button, fold, box and option. A disabled one counts, since it is read too."""
    return page.evaluate(CONTROLS)


def visible_words(page):
    """Each word, with those in boxes and their placeholders. Punctuation on its own is no word."""
    return page.evaluate(WORDS)
