"""Pictures as plain lists of marks, shown as SVG while a slider moves and as PNG in a saved notebook."""
