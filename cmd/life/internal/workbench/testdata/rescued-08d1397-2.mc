[M2] (life)
#R LifeHistory
#C Drawn under LifeHistory
1 0 0 1 0
1 0 0 2 0
2 0 0 1 2
3 0 0 3 0
1 2 0 0 0
2 0 5 0 0
3 6 0 0 0
4 0 4 0 7
