-- All of this is made up. ora_hash(text, n) serves as a fixed random number from 0 to n.

insert into products
select lower(line || '-' || kind), line || ' ' || lower(kind), kind, origin, color,
  least_price + ora_hash(line || kind, 12) + 0.50, description, 40 + ora_hash(kind || line, 20)
from (values
  ('Cinnabar', 'China', '#c8402b'), ('Jade', 'China', '#3f8f6b'), ('Plum', 'China', '#7d3c5c'),
  ('Indigo', 'Japan', '#34508c'), ('Moss', 'Japan', '#74853a'), ('Cherry', 'Japan', '#d4798a'),
  ('Saffron', 'India', '#dd9420'), ('Monsoon', 'India', '#4b7d8c'), ('Clove', 'India', '#7a4e35')
) lines (line, origin, color), (values
  ('Tea', 7, 'Whole leaves from the spring harvest, 100 g in a pouch. Good for three infusions.'),
  ('Teapot', 34, 'Glazed stoneware with a built-in strainer. It fills four cups and never drips.'),
  ('Cup', 11, 'Thin porcelain with a saucer to match. It holds 180 ml.'),
  ('Caddy', 16, 'A lacquered tin with a double lid, which keeps out light and air.')
) kinds (kind, least_price, description);

insert into customers (name) values
  ('badger'), ('crane'), ('dormouse'), ('egret'), ('finch'), ('gecko'), ('heron'), ('ibis'),
  ('jackdaw'), ('koi'), ('lynx'), ('marten'), ('newt'), ('otter'), ('panda'), ('quail'),
  ('robin'), ('stoat'), ('tapir'), ('vole');

insert into orders (id, customer, status, total) select name, name, 'PAID', 0 from customers;

insert into order_lines
select o.id, p.id, p.name, p.price, 1 + ora_hash(p.id || o.id, 1)
from orders o, products p where ora_hash(o.id || p.id, 99) < 5 + ora_hash(p.id, 50);

update orders set total = (select coalesce(sum(price * quantity), 0) from order_lines where order_id = id);

insert into notes
select random_uuid(), c.name,
  replace(array[
    'The % has become part of my mornings.',
    'Gave the % as a present, then ordered another for myself.',
    'A rainy afternoon, a long book and the %.',
    'Three weeks with the %, and no regrets.',
    'My guests keep asking where I found the %.'
  ][1 + ora_hash(p.id || c.name, 4)], '%', p.name),
  dateadd(minute, -1500 - ora_hash(c.name || p.name, 9000), current_timestamp)
from customers c, products p where ora_hash(p.name || c.name, 11) = 0;

insert into stores values
  ('Amsterdam', 52.37, 4.90), ('Berlin', 52.52, 13.40), ('Brussels', 50.85, 4.35),
  ('Cologne', 50.94, 6.96), ('Copenhagen', 55.68, 12.57), ('Kyoto', 35.01, 135.77),
  ('Lisbon', 38.72, -9.14), ('London', 51.51, -0.13), ('Milan', 45.46, 9.19),
  ('New York', 40.71, -74.01), ('Paris', 48.86, 2.35), ('Shanghai', 31.23, 121.47),
  ('Strasbourg', 48.57, 7.75), ('Vienna', 48.21, 16.37), ('Zurich', 47.38, 8.54);
