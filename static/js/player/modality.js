let latest = "";
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => {
    latest = type;
  });
}

/** Whether the pointer was used last. In a list, the keyboard's arrows make a choice at every press. */
export function isPointing() {
  return latest === "pointerdown";
}
