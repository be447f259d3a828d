// A choice that is made by a tap is sent at once. Keys pass through the choices, so they need Show.
let byKey = false;

addEventListener("keydown", () => (byKey = true));
addEventListener("pointerdown", () => (byKey = false));
addEventListener("change", ({ target }) => {
	if (!byKey && target.matches(".choosers select")) target.form.requestSubmit();
});
// The planners' fields start with examples, which typing should replace.
addEventListener(
	"focusin",
	({ target }) => target.matches(".question [type=text]") && target.select(),
);
