// Lists each two pieces of text that are printed over each other.
() => {
	// A sheet, or the controls that stay in sight, cover the page on purpose.
	const layerOf = (element) => {
		if (!element) return null;
		const { position, backgroundColor } = getComputedStyle(element);
		const covers = ["fixed", "sticky"].includes(position) && backgroundColor.startsWith("rgb(");
		return covers ? element : layerOf(element.parentElement);
	};
	const common = (a, b) => ({
		left: Math.max(a.left, b.left),
		right: Math.min(a.right, b.right),
		top: Math.max(a.top, b.top),
		bottom: Math.min(a.bottom, b.bottom),
	});
	const hasArea = ({ left, right, top, bottom }) => right - left > 1 && bottom - top > 1;
	const clipped = (box, element) => {
		if (!element) return box;
		const { overflow, clipPath } = getComputedStyle(element);
		if (clipPath === "inset(50%)") return common(box, new DOMRect());
		const inside = overflow === "visible" ? box : common(box, element.getBoundingClientRect());
		return clipped(inside, element.parentElement);
	};
	// A line's box has room above and below its letters.
	const ink = ({ left, right, top, bottom, height }) => {
		return { left, right, top: top + height * 0.1, bottom: bottom - height * 0.1 };
	};
	// Text along a curve is taken letter by letter.
	const linesOf = (node) => {
		const range = new Range();
		range.selectNodeContents(node);
		if (!node.parentElement.matches("textPath")) return [...range.getClientRects()];
		return Array.from({ length: node.length }, (_, at) => {
			range.setStart(node, at);
			range.setEnd(node, at + 1);
			return range.getBoundingClientRect();
		});
	};

	const pieces = [];
	const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	for (let node = walker.nextNode(); node; node = walker.nextNode()) {
		const element = node.parentElement;
		const isFolded = element.matches("details:not([open])");
		const isSeen = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
		if (!node.data.trim() || isFolded || !isSeen) continue;
		const boxes = linesOf(node).map((line) => clipped(ink(line), element));
		pieces.push(...boxes.filter(hasArea).map((box) => ({ node, box, layer: layerOf(element) })));
	}
	// Antonella's bubble is solid, so no other text may run into it.
	for (const node of document.querySelectorAll(".bubble")) {
		pieces.push({ node, box: node.getBoundingClientRect(), layer: layerOf(node) });
	}
	const meet = (a, b) =>
		!a.node.contains(b.node) && a.layer === b.layer && hasArea(common(a.box, b.box));
	const pairs = pieces.flatMap((one, at) =>
		pieces
			.slice(0, at)
			.filter((other) => meet(one, other))
			.map((other) => [other, one].map(({ node }) => node.textContent.trim()).join(" | ")),
	);
	return [...new Set(pairs)];
};
