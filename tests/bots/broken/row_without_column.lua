-- expect: illegal
-- says: column is nil
function move(game)
  return 1, nil -- here
end
