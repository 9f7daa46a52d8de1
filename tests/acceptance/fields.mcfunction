# Tilling, sowing, cutting cane, and felling and replanting a tree. Play it with --flat 16.
fill 8 63 -2 9 63 2 water
give Bot stone_hoe 1
give Bot wheat_seeds 8
msg Bot plant these seeds
#wait
fill 10 64 0 10 66 0 sugar_cane
#wait 1
msg Bot harvest the field
#wait
fill -7 64 0 -7 67 0 oak_log
fill -9 66 -2 -5 67 2 oak_leaves keep
give Bot oak_sapling 1
#wait 1
msg Bot cut down this tree and replant
