create table if not exists products (
  id varchar(60) primary key,
  name varchar(60) not null,
  kind varchar(20) not null,
  origin varchar(20) not null,
  color char(7) not null,
  price numeric(10, 2) not null,
  description varchar(200) not null,
  delivered int not null
);

create table if not exists customers (
  name varchar(20) primary key,
  password_hash varchar(100) -- null for sample customers, who cannot sign in
);

create table if not exists orders (
  id varchar(20) primary key,
  customer varchar(20) not null references customers,
  status varchar(10) default 'UNPAID' not null,
  total numeric(12, 2) not null,
  placed timestamp with time zone default current_timestamp not null
);

create table if not exists order_lines (
  order_id varchar(20) references orders,
  product varchar(60) references products,
  name varchar(60) not null,
  price numeric(10, 2) not null,
  quantity int not null,
  primary key (order_id, product)
);

create table if not exists notes (
  id varchar(36) primary key,
  author varchar(20) not null references customers,
  text varchar(280) not null,
  posted timestamp with time zone default current_timestamp not null
);

create table if not exists stores (
  city varchar(40) primary key,
  latitude double precision not null,
  longitude double precision not null
);
