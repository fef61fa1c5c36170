-- expect: steps
function move(game)
  ::again:: goto again -- here
end
