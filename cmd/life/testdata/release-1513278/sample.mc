[M2] (life)
#R B36/S23
#G 345
#N Sample
#O Zoë, 1970
#C First comment
#C Second: $ and ! stay text
$$$.**.*$...*$.*$
4 0 0 0 1
5 0 0 2 0
