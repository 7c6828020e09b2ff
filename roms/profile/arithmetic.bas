# Every numeric function and operator, on whole numbers and fractions.
10 DEF FN h(x,y)=SQR (x*x+y*y): DEF FN m(a,b)=a-b*INT (a/b)
20 LET total=0: LET rate=1.075: LET k=1
30 FOR x=-.9 TO .95 STEP .37
40 LET u=ABS x+.01: LET total=total*rate/2+x-u*k
50 LET p=COS (x*9)+SIN (k*x): LET q=EXP x-LN u+SGN x
60 LET r=ATN (x*3)+ASN x+ACS x+TAN u+FN h(x,k)+u^k+PI
70 FOR j=1 TO 12: LET v=j*x+total/j-3.25: LET w=FN m(k*j*977,101)
80 IF v>w OR v<=-2 AND NOT x>=0 THEN LET total=total+RND
90 LET z=INT (RND*100)+1-(v<>w)*1E5+INT -v: NEXT j
100 NEXT x: LET k=FN m(k,9)+1: GO TO 30
