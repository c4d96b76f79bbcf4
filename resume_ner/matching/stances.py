"""What a resume says of a word: that its writer did it, wants to, has not, or that another did."""

DONE, WISHED, DENIED, ANOTHERS = STANCES = range(4)
