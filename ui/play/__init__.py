"""What both games share: the session, the hand, the pointer script and the grid."""
