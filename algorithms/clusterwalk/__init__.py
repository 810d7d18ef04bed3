"""PAM, CLARA, CLARANS, CURE and k-means as generators of steps."""
