[M2] (life)
#R Immigration:T40,30
#C Drawn under B36/S23:T40,30
1 0 0 1 0
1 0 0 2 0
2 0 0 1 2
3 0 0 3 0
1 2 0 0 0
2 0 5 0 0
3 6 0 0 0
4 0 4 0 7
