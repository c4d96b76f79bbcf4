"""A posting's hard conditions: `asked` reads them, `held` reads a resume, `checked` compares."""
