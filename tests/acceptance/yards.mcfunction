# Levelling, fencing, tilling, a channel from a lake, and a bucket. Play it with --flat 24.
fill 5 64 -4 9 64 4 grass_block
fill -20 63 -20 -12 63 20 water
give Bot oak_fence 64
give Bot oak_fence_gate 3
give Bot torch 16
give Bot iron_hoe 1
give Bot wheat_seeds 6
give Bot dirt 16
msg Bot make a 3x3 wheat farm
#wait
give Bot water_bucket 1
give Bot carrot 4
msg Bot make a 3x3 carrot farm at 8 64 0
#wait
msg Bot build a 3x3 pen for the cows
