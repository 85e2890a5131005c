%0 = index.constant -12
%1 = index.bool.constant false
%2 = index.castu %0 : index to i7
%3 = index.casts %2 : i7 to index
%4 = index.cmp ule(%0, %3)
